"""Finding a service from the way in which someone names it."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from difflib import get_close_matches

from intake_desk import ToolError

_FILLER = frozenset({"the", "of", "our", "el", "la", "los", "las", "de", "del", "service", "servicio", "svc"})
_SHOWN = 8
SERVICE_LABELS = ("service_name", "service", "app", "app_kubernetes_io_name", "deployment", "container", "job")
"""The labels that name a service in Prometheus and Loki, likeliest first."""
_POD_SUFFIX = re.compile(r"(-[a-z0-9]{8,10})?-[b-df-hj-np-tv-z2-9]{5}$|-\d+$")


def service_in(labels: Mapping[str, str], known: Collection[str] = ()) -> str:
    """The service that a series, a stream or an alert is of: a known one, if any of its labels names one."""
    named = [labels[key] for key in ("service.name", *SERVICE_LABELS) if labels.get(key)]
    pods = [_POD_SUFFIX.sub("", labels[key]) for key in ("pod", "k8s.pod.name", "pod_name") if labels.get(key)]
    # Kubernetes' exporters give their own name as the service or the job, and the pod's that they describe.
    exported = pods and named and set(words_of(pods[0])).isdisjoint(words_of(named[0])) and "service.name" not in labels
    candidates = [*pods, *named] if exported else [*named, *pods]
    return next((name for name in candidates if name in known), candidates[0] if candidates else "")


def resolve(asked: str, known: Collection[str]) -> str:
    """Forgives case, accents, word order, missing words and endings ("inferencia"), but never picks between equals."""
    if asked in known:
        return asked
    wanted = words_of(asked)
    for fits in (
        lambda name: name.casefold() == asked.strip().casefold(),
        lambda name: sorted(words_of(name)) == sorted(wanted) or "".join(words_of(name)) == "".join(wanted),
        lambda name: set(wanted) <= set(words_of(name)),
        lambda name: all(any(_alike(word, part) for part in words_of(name)) for word in wanted),
    ):
        found = sorted(filter(fits, known)) if wanted else []
        if len(found) == 1:
            return found[0]
        if found:
            choices = ", ".join(found[:_SHOWN])
            raise ToolError(
                f'"{asked}" fits several services: {choices}. Which one?',
                es=f'"{asked}" encaja con varios servicios: {choices}. ¿Cuál de ellos?',
            )
    closest = ", ".join(get_close_matches(asked.lower(), sorted(known), n=3, cutoff=0)) or "-"
    raise ToolError(
        f'No service "{asked}". Closest: {closest}.',
        es=f'No hay ningún servicio "{asked}". Los más parecidos: {closest}.',
    )


def words_of(name: str) -> list[str]:
    spaced = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)).casefold()
    words = re.findall(r"[^\W_]+", "".join(each for each in spaced if not unicodedata.combining(each)))
    return [word for word in words if word not in _FILLER] or words


def _alike(word: str, part: str) -> bool:
    """The same word, its beginning, or the same but for an ending of two letters."""
    stem = word if len(word) <= 5 else word[: max(5, len(word) - 2)]
    return word == part or (len(word) >= 3 and part.startswith(stem))
