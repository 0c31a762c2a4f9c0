"""From a message to its plan: the calls to make, the question to put, and every part that is left undone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from intake_desk import Attachment, Text
from intake_desk_service.domain.briefing import Briefing, Omission, Question, Step
from intake_desk_service.models.builtin import wording
from intake_desk_service.models.builtin.learning.lessons import FILLER
from intake_desk_service.models.builtin.planning import chains, cuts, following
from intake_desk_service.models.builtin.planning.choosing import Choice, Chooser
from intake_desk_service.models.builtin.planning.following import Given
from intake_desk_service.models.builtin.planning.requests import Division, items_of, text_of
from intake_desk_service.models.builtin.planning.task import MOST_CALLS, Task
from intake_desk_service.models.builtin.planning.threads import Message, leans_on_earlier, refuses
from intake_desk_service.models.builtin.reading import files, leftovers
from intake_desk_service.models.builtin.reading.form import Form
from intake_desk_service.models.builtin.reading.hedges import bears_on_an_order, hedges_around
from intake_desk_service.models.builtin.reading.orders import Mood
from intake_desk_service.models.builtin.reading.passage import Passage, Surroundings
from intake_desk_service.models.builtin.reading.reader import LONGEST_REQUEST, Reading, read
from intake_desk_service.models.builtin.routing.router import BRIEF, TELLING
from intake_desk_service.models.builtin.routing.scorer import Clause, Scorer
from intake_desk_service.models.builtin.text import grammar
from intake_desk_service.models.builtin.text.sentences import asks
from intake_desk_service.models.builtin.text.tokens import Token

MOST_REQUESTS = 40
"""In one message. A longer list is refused before it is read."""


class Planner:
    def __init__(
        self,
        message: Message,
        division: Division,
        earlier: Sequence[Sequence[Step]],
        around: Surroundings,
        scorer: Scorer,
        only: str | None,
    ) -> None:
        """`earlier` has the steps of each turn before, latest first. `only` is the specialist that was asked."""
        self._message, self._division, self._scorer, self._only = message, division, scorer, only
        self._earlier = [given for steps in earlier for given in following.given_in(steps, scorer)]
        day = following.day_of(self._earlier, around.calendar.now.tzinfo)
        self._around = replace(around, calendar=replace(around.calendar, day=day))
        last = earlier[0] if earlier else ()
        self._chooser = Chooser(scorer, following.given_in(last, scorer), last[-1].specialist if last else None, only)
        self._tasks: list[Task] = []
        self._referrals: list[Step] = []
        """For the specialists that read the words themselves."""
        self._omissions: list[Omission] = []
        self._remarks: dict[str, str] = {}
        self._clauses: dict[str, list[Clause]] = {}
        self._reasons: dict[str, list[str]] = {}
        self._clause_of: dict[Task, Clause] = {}

    def plan(self) -> Briefing:
        message, clauses = self._message, self._division.clauses
        if len(clauses) > MOST_REQUESTS:
            return self._too_many()
        self._rejoin()
        own = [each for each in clauses if each.specialist == self._only]
        for clause in list(clauses):
            if own and clause not in own:
                self._leave(clause)
            else:
                self._read(clause)
        self._read_headings()
        self._account_for_context()
        self._account_for_hedges()
        self._complete()
        self._account_for_files()
        if any(refuses(each.text) for each in message.replies) and self._tasks:
            self._remarks = {self._tasks[-1].specialist: wording.NOTHING_DONE[self._around.language]}
            return self._briefing([], None, [])
        return self._settled()

    def _rejoin(self) -> None:
        """Makes one request of what the router cut, where one tool takes both sides."""
        clauses = self._division.clauses
        for at in reversed(range(1, len(clauses))):
            first, second = clauses[at - 1 : at + 1]
            if not (first.pasted or second.pasted) and cuts.are_adjacent(self._message.text, first, second):
                whole = self._scorer([*first.tokens, *second.tokens])
                choice = self._chooser.choose(whole, self._passage(whole.tokens), len(clauses) == 2)
                if choice and choice.reading and cuts.is_one(choice.reading, first, second, self._scorer):
                    clauses[at - 1 : at + 1] = [whole]

    def _read(self, clause: Clause) -> None:
        passage, language = self._passage(clause.tokens), self._around.language
        choice = self._chooser.choose(clause, passage, len(self._division.clauses) == 1) if clause.tokens else None
        if choice and choice.reading and (about := self._what_it_is_about(clause, choice.reading)):
            tokens = [*about, *clause.tokens]
            coded = self._scorer([*clause.tokens, *(token for token in about if token.kind == "id")])
            choice = self._chooser.choose(replace(coded, tokens=tokens), self._passage(tokens), False) or choice
        too_long = (
            len(clause.tokens) > LONGEST_REQUEST and clause.in_scope and self._scorer.reads_for(clause.specialist)
        )
        if too_long and not (choice and choice.reading and choice.reading.tool.takes_whole_request):
            self._omit(passage.written(), wording.TOO_LONG)
            return
        if choice is None or self._is_beyond_the_specialist(clause, choice):
            self._leave(clause)
            return
        reading = choice.reading
        if reading and not choice.repeats and (halves := cuts.halves(reading, self._scorer, self._only)):
            at = self._division.clauses.index(clause)
            self._division.clauses[at : at + 1] = halves
            for half in halves:
                self._read(half)
            return
        acts = reading is not None and any(each.reason == "action" for each in reading.left)
        # Of a specialist with few phrases, the classifier knows more words than its tools do.
        trusted = reading is not None and reading.tool.is_sparse and not acts and not reading.tool.orders
        if reading and reading.is_foreign and not choice.repeats and not trusted:
            self._omit(passage.written(), wording.NO_TOOL_DOES_IT if acts else wording.OUT_OF_SCOPE)
            return
        self._note(choice, clause)
        if reading is None:
            self._referrals.append(Step(specialist=choice.specialist, words=passage.written()))
        elif reading.mood is Mood.FORBIDDEN:
            self._remarks[choice.specialist] = wording.NOTHING_DONE[language]
        elif reading.mood is Mood.TALK:
            self._omit(passage.written(), wording.NOT_AN_ORDER, choice.specialist)
        else:
            reading = self._with_what_precedes(reading)
            if choice.repeats:
                following.repeat(reading.form, choice.repeats)
            for item in items_of(reading):
                self._tasks.append(task := Task.of(item))
                self._clause_of[task] = clause

    def _what_it_is_about(self, clause: Clause, reading: Reading) -> Sequence[Token]:
        """The sentence before a read that names nothing, if it has a code: "They chased F-12. Was it paid?"."""
        form = reading.form
        if (
            reading.mood
            or len(self._division.clauses) > 1
            or any(each.name in form.values for each in form.tool.of_kind(*following.SUBJECTS))
        ):
            return ()
        before = [each for each in self._division.context if each[-1].end <= clause.tokens[0].start]
        return next(
            (
                each
                for each in reversed(before)
                if any(token.kind == "id" and token.written.isupper() for token in each)
            ),
            (),
        )

    def _with_what_precedes(self, reading: Reading) -> Reading:
        """An order with the words before it, if they give what it lacks: "We owe X 5 EUR; pay it from Y"."""
        passage, context = reading.form.passage, self._division.context
        before = [each for each in context if each[-1].end <= passage.tokens[0].start][-1:]
        if reading.mood is not Mood.ORDER or not reading.form.missing or not before:
            return reading
        if self._message.text[before[0][-1].end : passage.tokens[0].start].strip():
            return reading
        rest = [each for each in context if each is not before[0]]
        both = read(reading.tool, Passage(passage.text, [*before[0], *passage.tokens], self._around, rest))
        if len(both.form.missing) >= len(reading.form.missing) or both.mood is not Mood.ORDER:
            return reading
        points = any(word in ("it", "them") or word.endswith(("lo", "los", "la", "las")) for word in passage.words[:4])
        both.form.guessed |= not points and before[0][-1].kind == "sign"
        return both

    def _is_beyond_the_specialist(self, clause: Clause, choice: Choice) -> bool:
        """A specialist that was asked by name takes anything, unless it is plainly another's or nobody's."""
        elsewhere = clause.specialist not in (self._only, FILLER) and clause.confidence >= TELLING
        reading = choice.reading
        fits = reading is None or choice.repeats or reading.explained > reading.unexplained or reading.form.files
        return bool(self._only and elsewhere and not fits)

    def _leave(self, clause: Clause) -> None:
        passage, language = self._passage(clause.tokens), self._around.language
        if self._only and clause.in_scope and clause.specialist != self._only:
            reason = wording.UNAVAILABLE[language].format(clause.specialist)
            self._omissions.append(Omission(specialist=None, text=passage.written(), reason=reason))
        elif leftovers.orders_something(passage):
            self._omit(passage.written(), wording.NO_TOOL_DOES_IT)
        elif clause.specialist != FILLER or (len(self._division.clauses) == 1 and _has_a_topic(passage)):
            self._omit(passage.written(), wording.OUT_OF_SCOPE)

    def _read_headings(self) -> None:
        """Keywords are no background to a request that was declined: "Balance of X. Forward it to Y."."""
        if self._clauses or not self._omissions or len(self._division.context) > BRIEF:
            return
        for tokens in list(self._division.context):
            clause = self._scorer(tokens)
            reads = clause.in_scope and clause.confidence >= TELLING and self._scorer.writing(clause) < 0.1
            if reads and not grammar.is_statement(tokens) and self._only in (None, clause.specialist):
                self._division.context.remove(tokens)
                self._division.clauses.insert(0, clause)
                self._read(clause)

    def _account_for_context(self) -> None:
        """A sentence that was taken for background, but orders or asks for something that no request's tool knows."""
        if not self._tasks or any(task.writes for task in self._tasks):
            return
        for tokens in self._division.context:
            forms = [Form(task.form.tool, self._passage(tokens)) for task in self._tasks]
            strange = all(len(leftovers.unexplained(form)) > 1 for form in forms)
            if all(map(leftovers.foreign_actions, forms)) or leftovers.acts_on_the_answer(forms[0].passage):
                self._omit(forms[0].passage.written(), wording.NO_TOOL_DOES_IT)
            elif (
                strange and (tokens[-1].plain == "?" or asks(tokens[:3])) and self._scorer(tokens).specialist != FILLER
            ):
                self._omit(forms[0].passage.written(), wording.OUT_OF_SCOPE)

    def _account_for_hedges(self) -> None:
        for task in (each for each in self._tasks if each.writes):
            others = [each.tokens for each in self._division.clauses if each is not self._clause_of[task]]
            task.left += [(self._passage(each).written(), "words") for each in hedges_around(task.form, others)]

    def _complete(self) -> None:
        """Gives each request the values that it leaves to its neighbours, to the thread, or to another's result."""
        said = {task: Given(task.form.tool, dict(task.form.values)) for task in self._tasks}
        carried = [each.id for each in self._around.attachments if each.carried]
        for number, task in enumerate(list(said)):
            form, before = task.form, list(said)[:number]
            neighbours = [*reversed(before), *list(said)[number + 1 :]]
            if not (task.writes and self._chain(task, before)):
                following.inherit(form, [said[each] for each in neighbours], beside=True)
                self._read_context(task)
                self._chain(task, before)
            if not (self._message.replies and not task.lacking):
                following.inherit(form, self._earlier, beside=False)
            points = leans_on_earlier(form.passage.tokens) or not grammar.POINTERS.isdisjoint(form.passage.words)
            if not form.files and any(each.kind == "file" or points for each in form.missing):
                files.attach(form, carried)
            said[task] = Given(form.tool, dict(form.values))
        for task in [each for each in self._tasks if each.lacking and not each.writes]:
            # Of two requests for one thing, the one that lacks something only introduced the other.
            complete = [each for each in self._tasks if not each.lacking and each.specialist == task.specialist]
            told = grammar.is_statement(task.form.passage.tokens) and not asks(task.form.passage.tokens)
            if any(told or (each.form.tool is task.form.tool and not task.form.values) for each in complete):
                self._tasks.remove(task)
        for first, second in combinations(list(self._tasks), 2):
            if first in self._tasks and second in self._tasks and first.absorbs(second):
                self._tasks.remove(second)

    def _read_context(self, task: Task) -> None:
        """What a read is about may be in the sentences around it, or in another specialist's request."""
        form = task.form
        subjects = form.tool.of_kind(*following.SUBJECTS)
        if task.writes or (not form.missing and any(each.name in form.values for each in subjects)):
            return
        start = form.passage.tokens[0].start
        others = [each.tokens for each in self._division.clauses if each.specialist != task.specialist]
        named = [each for each in others if form.missing and self._passage(each).mentions(task.specialist)]
        for tokens in sorted([*self._division.context, *named], key=lambda each: abs(each[0].start - start))[:8]:
            told = read(form.tool, self._passage(tokens)).form
            for parameter in dict.fromkeys([*form.empty(*following.SUBJECTS), *form.missing]):
                sure = not told.guessed and (parameter in form.missing or told.passage.mentions(task.specialist))
                if parameter.name in told.values and sure:
                    priced = form.empty("currency") if parameter.kind == "micros" else []
                    form.values |= {
                        each.name: told.values[each.name] for each in (parameter, *priced) if each.name in told.values
                    }

    def _chain(self, task: Task, before: Sequence[Task]) -> bool:
        form = task.form
        reads = [each for each in reversed(before) if not each.writes and not each.needs]
        sources = [*(each.specialist for each in reads), *(each.specialist for each in self._referrals)]
        for name in [each for each in form.needs if all(need.parameter != each for need in task.needs)]:
            parameter = form.tool.parameter(name)
            assert parameter is not None
            if sources:
                task.needs.append(chains.findings_for(parameter, sources[0]))
                continue
            form.needs.remove(name)
            if answer := self._message.last_answer:
                form.take(parameter, chains.as_text_for(chains.findings_for(parameter, ""), answer))
        for source in reads if form.missing else ():
            self._take_needs(task, source)
        unread = [each for each in self._around.fresh if each.id not in form.files]
        for tool in self._scorer.local_tools if form.missing and unread and not self._message.replies else ():
            if not tool.orders and self._only in (None, tool.specialist) and chains.needs_from(tool, form):
                source = Task(Form(tool, form.passage), None, quiet=True)
                files.attach(source.form, [each.id for each in unread])
                if source.form.files and not source.lacking and len(source.steps()) == 1:
                    self._tasks.insert(self._tasks.index(task), source)
                    self._take_needs(task, source)
                    why = wording.READS_THE_FILE[self._around.language].format(tool=tool.name)
                    self._reasons.setdefault(tool.specialist, []).append(why)
        return bool(task.needs)

    def _take_needs(self, task: Task, source: Task) -> None:
        needs = chains.needs_from(source.form.tool, task.form)
        task.needs += needs
        task.form.needs += [each.parameter for each in needs]

    def _account_for_files(self) -> None:
        """Each attachment that no request's tool can read goes to one that can, or is left over."""
        used = {file for task in self._tasks for file in task.form.files}
        if self._referrals or any(task.form.tool.may_read_attachments for task in self._tasks):
            return
        readers = [task for task in self._tasks if task.form.files and not task.writes and task in self._clause_of]
        for file in (each for each in self._around.fresh if each.id not in used):
            # Words that name one file, or a kind of file, are not about the others.
            general = [each for each in readers if leftovers.speaks_of_all_files(each.form)]
            if general and self._read_file(file, general[0]):
                continue
            if writes := [task for task in self._tasks if task.writes and not task.form.files]:
                writes[0].left.append((file.name, "file"))
            elif self._tasks:
                self._omit(file.name, wording.FILE_UNUSED)

    def _read_file(self, file: Attachment, like: Task) -> bool:
        clause = self._clause_of[like]
        passage = Passage(self._message.text, clause.tokens, replace(self._around, attachments=[file]))
        choice = self._chooser.for_file(clause, passage)
        if choice is None or choice.reading is None:
            return False
        self._tasks.append(Task.of(choice.reading))
        self._note(choice, clause)
        return True

    def _settled(self) -> Briefing:
        replies, question = list(self._message.replies), None
        ready: list[Task] = []
        for task in self._tasks:
            asked = task.settle(replies if question is None else [])
            question = question or asked
            ready += [] if asked else [task]
        if question:
            # The whole request comes back with the reply, so a write made now would be made again then.
            ready = [task for task in ready if not task.writes and not task.quiet and not task.needs]
        steps = list(self._referrals)
        for step in (step for task in ready for step in task.steps()):
            steps += [] if any(step.is_same_call(each) for each in steps) else [step]
        if any(count > MOST_CALLS for count in Counter(each.specialist for each in steps).values()):
            return self._too_many()
        if not any(each.needs for each in steps):
            new = [step for step in steps if not any(step.is_same_call(each) for each in self._message.done)]
            steps = new if new or question else steps
        return self._briefing(
            steps, question, [*(each for task in ready for each in task.omissions()), *self._omissions]
        )

    def _briefing(self, steps: Sequence[Step], question: Question | None, omissions: Sequence[Omission]) -> Briefing:
        working = [*(each.specialist for each in steps), *([question.specialist] if question else [])]
        return Briefing(
            request=self._message.text,
            files=tuple(self._around.fresh),
            replies=self._message.replies,
            steps=tuple(steps),
            omissions=tuple(dict.fromkeys(omissions)),
            question=question,
            remarks={} if working else self._remarks,
            parts={name: self._part_for(name) for name in dict.fromkeys([*self._clauses, *working])},
            reasons={name: " ".join(dict.fromkeys(each)) for name, each in self._reasons.items()},
        )

    def _part_for(self, specialist: str) -> str:
        """One that may write also gets every word around its order: a "but not yet" could stand anywhere."""
        text, own = self._message.text, self._clauses.get(specialist, [])
        others = [each for each in self._division.clauses if each not in own]
        if not own or not others:
            return text
        stretches: list[Sequence[Token]] = [each.tokens for each in own]
        if any(self._scorer.writing(each) > 0.1 for each in own):
            stretches += [*self._division.context, *(each.tokens for each in others if bears_on_an_order(each.tokens))]
        else:
            stretches += [each for each in self._division.context if self._scorer(each).specialist == specialist]
        return text_of(text, sorted(stretches, key=lambda each: each[0].start)) or text

    def _too_many(self) -> Briefing:
        reason = wording.TOO_MANY[self._around.language].format(MOST_CALLS)
        return Briefing(omissions=(Omission(specialist=None, text=self._message.text, reason=reason),))

    def _passage(self, tokens: Sequence[Token]) -> Passage:
        return Passage(self._message.text, tokens, self._around, self._division.context)

    def _omit(self, text: str, reason: Text, specialist: str | None = None) -> None:
        self._omissions.append(Omission(specialist=specialist, text=text, reason=reason[self._around.language]))

    def _note(self, choice: Choice, clause: Clause) -> None:
        language = self._around.language
        why = choice.why[language].format(
            words=wording.quoted(self._passage(clause.tokens).written(), language),
            tool=choice.reading.tool.name if choice.reading else choice.specialist,
            percent=round(100 * choice.probability),
        )
        self._clauses.setdefault(choice.specialist, []).append(clause)
        self._reasons.setdefault(choice.specialist, []).append(why)


def _has_a_topic(passage: Passage) -> bool:
    return any(token.kind != "sign" and not grammar.is_light(token.plain) for token in passage.tokens)
