"""Fuzzes one of the desk's parsers: `python -m bench.fuzz invoices`.

Every input must end in a result or in the reader's refusal, within the caps. Each distinct failure is printed and its
input saved, the run goes on, and it exits with 1 if there was any. `--replay FILE` shows a saved failure's traceback.
"""

import argparse
import os
import random
import re
import resource
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

import atheris

MEGABYTES = 1024
"""What a worker process may use."""
CPU_SECONDS = 5
LONGEST = 16_384
PACKAGES = [f"intake_desk_{name}" for name in ("documents", "observability", "treasury", "service")]
EXTREMES = [
    *["", "0", "-1", "-0.0", "1e999", "NaN", "9" * 15, "9" * 40, "9" * 5000, "0." + "0" * 19 + "1", "²", "٣", "İ", "ß"],
    *["0001-01-01", "9999-12-31", "2026-02-30", "24:00", "null", "true", "[]", "{}", "\\ud800", "\\u0000", "\0"],
]
PIECES = [
    re.compile(rb"\d+"),
    re.compile(rb"[\w.:+-]+"),
    re.compile(rb".+\n?"),
    # An XML element with no children, or a JSON member with none.
    re.compile(rb'<[^<>/]+>[^<>]*</[^<>]+>|"\w+": [^,{}\[\]]+, '),
    # A value in XML, JSON or CSV, and a JSON value with its quotes.
    re.compile(rb'(?<=>)[^<>]+(?=</)|(?<=[= ]")[^"]+(?=")|(?<=[,;])[^,;"<\n]+'),
    re.compile(rb'(?<=": )(?:"[^"]*"|[\w.]+|\{[^{}]*\}|\[[^\[\]]*\])'),
]


class TooSlow(BaseException):
    """Not an `Exception`, which a parser might catch."""


def too_slow(*_):
    raise TooSlow(f"over {CPU_SECONDS} s of CPU")


class Run:
    def __init__(self, name, target, seconds, folder):
        self.name, self.target, self.seconds, self.folder = name, target, seconds, folder
        self.tried = self.refused = 0
        self.failures = set()
        self.started = time.monotonic(), time.process_time()

    def attempt(self, content):
        self.tried += 1
        try:
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
            try:
                self.refused += not self.target.accepts(content)
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
        except (Exception, TooSlow) as error:
            self.record(error, content)
        if time.monotonic() - self.started[0] >= self.seconds:
            self.finish()

    def record(self, error, content):
        """Failures are the same if they have one type and come from one line of ours."""
        frames = traceback.extract_tb(error.__traceback__)
        frame = ([each for each in frames if "/intake_desk" in each.filename] or frames)[-1]
        kind = f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}"
        if kind not in self.failures:
            self.failures.add(kind)
            (self.folder / kind).write_bytes(content)
            print(f"FAILED {self.folder / kind}: {str(error)[:200]!r}", flush=True)

    def finish(self):
        wall, cpu = time.monotonic() - self.started[0], time.process_time() - self.started[1]
        counts = f"{self.tried:,} inputs, {self.refused:,} refused, {len(self.failures)} distinct failures"
        print(f"{self.name}: {wall:.0f} s, {cpu:.0f} s of CPU, {counts}", flush=True)
        os._exit(bool(self.failures))  # libFuzzer never returns.

    def mutate(self, content, longest, seed):
        """Changed bytes seldom leave XML or JSON well formed, so most changes are to a whole number, word or line."""
        chance = random.Random(seed)
        if chance.random() < 0.15:  # The corpus fills with files that are refused at once.
            content = chance.choice(self.target.seeds)
        patterns = [each for each in PIECES if each.search(content)]
        if not patterns or chance.random() < 0.2:
            return atheris.Mutate(content, longest)
        pattern = chance.choice(patterns)
        piece = chance.choice(list(pattern.finditer(content)))
        borrowed = chance.choice([each[0] for each in pattern.finditer(chance.choice(self.target.seeds))] or [b""])
        repeated = piece[0] * chance.choice([0, 2, 2, 3, 500])
        other = chance.choice([chance.choice(EXTREMES).encode(), chance.choice(self.target.words), borrowed])
        new = chance.choice([other, other, piece[0] + other, piece[0] + b" " + other, repeated])
        return (content[: piece.start()] + new + content[piece.end() :])[:longest]


def main():
    from bench.fuzz_targets import TARGETS

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir(), "desk-fuzz"))
    parser.add_argument("--replay", type=Path)
    options = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES * 2**20, resource.RLIM_INFINITY))
    signal.signal(signal.SIGPROF, too_slow)
    if options.replay:
        target = TARGETS[options.target]()
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
        print("read" if target.accepts(options.replay.read_bytes()) else "refused")
        return

    with atheris.instrument_imports(include=PACKAGES):
        target = TARGETS[options.target]()
    folder = options.folder / options.target
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    run = Run(options.target, target, options.seconds, folder)
    flags = [f"-max_len={LONGEST}", "-timeout=300", f"-artifact_prefix={folder}/", "-verbosity=0"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], run.attempt, custom_mutator=run.mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
