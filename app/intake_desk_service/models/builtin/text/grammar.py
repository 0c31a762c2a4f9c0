"""The classes of words that decide how a request is read. None belongs to a domain.

The patterns are matched against a shape: plain words, with @ for an identifier and # for any other value.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from intake_desk_service.models.builtin.text.lexicon import FUNCTION_WORDS, data_file, stem
from intake_desk_service.models.builtin.text.tokens import Token, word_set

ARTICLES = word_set(
    "the a an el la los las un una unos unas our my your their its mi mis su sus nuestro nuestra nuestros"
)
INDEFINITE = word_set("a an un una new nuevo nueva another otro otra")
POINTERS = word_set(
    """this that these those it them its their both same este esta esto estos estas ese esa eso esos esas su sus ambos
    ambas ella ellos ellas mismo misma there ahi attached attachment adjunto adjunta adjuntos adjuntas"""
)
PREPOSITIONS = word_set("in en for para de del of from desde with con by por per on about sobre at to a al into hacia")
CONJUNCTIONS = word_set(
    "y e and plus also ademas tambien luego despues then afterwards aparte pero but asimismo btw & +"
)
COPULAS = word_set("is are was were es son era eran fue fueron esta estan estaba estaban sea sean")
NEGATIONS = word_set(
    """no not never nunca jamas ni nadie nobody tampoco nothing nada cannot dont don't doesn't didn't isn't aren't
    wasn't weren't hasn't haven't havent hasnt isnt arent can't won't shouldn't"""
)
EXCLUSIONS = word_set(
    "except excepting excluding exclude besides without ignoring excepto salvo excluyendo sin quitando menos removing"
    " skipping omitting descontando omitiendo"
)
RESTRICTIONS = EXCLUSIONS | word_set("only just solo solamente unicamente")
USING = word_set("use using check look usa usando utiliza segun mira revisa")
OPERATIONS = word_set(
    """average avg mean median largest biggest smallest highest lowest oldest cheapest sorted grouped ranked ascending
    descending alphabetically percentage percent forecast predict monthly weekly daily hourly yearly compared versus vs
    promedio mediana mayor mayores menor menores ordenados ordenadas ordenado agrupados agrupadas agrupado porcentaje
    prevision mensual mensuales semanal diario diarios comparado compare compares compara comparar"""
)
"""What asks for a result to be worked out or arranged."""
COMBINING = word_set(
    """sum summed total add added combined together difference minus suma suman sumame sumado sumados sumadas juntos
    juntas conjunto diferencia"""
)
"""What asks for one figure from several."""
SUPERLATIVES = word_set("most least fewest mas")
DEGREES = word_set("mas menos mayor menor mejor peor")
QUALITIES = word_set(
    """urgent open large wrong odd bad ready complete final normal new next important urgente urgentes abierto abiertos
    abierta abiertas grande grandes importante importantes nuevo nuevos nueva nuevas principales listos"""
)
"""Light words, except beside the noun that they pick some of: "the urgent tickets"."""
GREETINGS = word_set("hi hello hey dear hola estimado estimada buenas thanks gracias cheers morning dias tardes")
SUBJECTS = word_set(
    """i we it he she they there i'm i've i'd we're we've it's they're that's has have had will yo nos me se hay estoy
    estamos tengo tenemos tiene ha han he hemos va van que parece dice dicen says say seems"""
)
"""With a copula, what marks a statement."""

CONDITIONS = re.compile(
    r"\b(if|unless|whether|suppos\w+|imagin\w+|h[iy]poth?etic\w+|in case|provided|as long as|once|until|after|when|only"
    r"|as soon as|maybe|perhaps|pretend|simul\w+|assuming|subject to|si|salvo|a menos que|siempre que|en caso|supon\w+"
    r"|cuando|en cuanto|una vez|hasta|quizas?|tal vez|solo|tras|despues|every|cada|later|mas tarde|instead|half|mitad"
    r"|twice|double|doble|minus|menos|plus|but|pero|yet|except|excepto)\b"
)
WITHDRAWALS = re.compile(
    r"\b(cancel\w*|anul\w+|olvid(a|alo|ate)|forget (it|that)|never ?mind|scratch that|kidding|broma|wait"
    r"|esper(a|ad|e|ar)"
    r"|ignor\w+|disregard|revert\w*|undo|deshaz|hold (on|off)|on second thought|dejalo|i mean|al reves|other way|stop"
    r"|vice ?versa|correction|rectifico|perdon|sorry|digo|actually)\b"
)
TAKING_BACK = re.compile(
    r"\b(cancel\w*|anul\w+|olvid(a|alo|ate)|forget (it|that)|never ?mind"
    r"|undo|deshaz(lo)?|(quit|borr|elimin|descart|fren|retir)a(l[oa]| es[aeo])"
    r"|(scratch|scrap|drop|pull|remove|void|retract|discard|withdraw|abort|kill) (it|that)"
    r"|abort|withdraw|dejalo|retira(l[oa])?|stop|paral[oa]|deten(l[oa])?|call it off|take (it|that) back"
    r"|echal[oa] atras"
    r"|(don t|do not) (send|pay|do|make) (it|that)|no l[oa] (hagas|pagues|envies|mandes))\b"
)
"""Those of them that can only be about what was just asked for."""
HEARSAY = re.compile(
    r"\b(said|says|saying|wrote|writes|reads|told|asked|asking|asks|claims?|dij\w+|dicen?|decia|escribio|pone|ponia"
    r"|pidio|pidieron|piden?|means?|significa|translate|traduce|phishing|scam|estafa|example|ejemplo|forwarded"
    r"|reenviado|legit|suspicious|sospechos\w|fraud\w*)\b"
)
PAST = re.compile(
    r"\b(\w{3,}(ed|aron|ieron|amos|imos|aste|iste|ado|ido)|paid|sent|made|got|hizo|hice|fue|already|ya)\b"
)
QUESTION = re.compile(
    r"((y|and|a|de|to|from|por|para) )?(que|quien(es)?|cuando|cuant\w+|como|cual(es)?|donde|se|who|what|when|why|how"
    r"|which|where|did|was|were|has|have|had|is|are|does|do (i|we)|(can|could|should|may|shall) i|should|puedo|debo"
    r"|deberia\w*|hemos|han?|ya|show|list|find|dame|dime|muestra\w*|ensena\w*|busca|lista|\w+ me)\b"
)
REASON = re.compile(
    r"\b(because|so that|so (we|i|they|it)|(as|since) (we|i|they|it|the)|porque|ya que|puesto que|para que|antes de que"
    r"|before (we|i|they|it))\b"
)
COURTESIES = re.compile(
    r"\b(if (you (can|could|don t mind)|possible)|si (puedes|podeis|puede|es posible|eres tan amable|no te importa)"
    r"|(when|as soon as) (you (can|get a chance|have a (moment|minute))|possible)|no (rush|hurry|hay prisa|corre prisa)"
    r"|(cuando|en cuanto) (puedas|podais|pueda|puedan|sea posible)|(without|sin) (delay|falta|demora|prisa)|at once"
    r"|nothing else|nada mas|(don t|do not) (forget to|hesitate)|no (te )?olvides( de)?|after that|sorry (to|for)"
    r"|let me know( when| once| if)?( it s| it is)?( done)?|(avisa|confirma|avisad)(me|nos) cuando( este)?|a la espera"
    r"|si (hay|hubiera|surge|teneis|tienes) (alguna?|cualquier) (problema|duda)|if (there s|there is|you have) any \w+"
    r"|(will|ll) wait for approval|por favor|right (away|now)|cuanto antes|lo antes posible|thank you"
    r"|in advance|buen dia|(out of|por) curiosi\w+|keep up the \w+ work"
    r"|(call|ping|text|email|message) (me|us) (if you have|with)( any)? questions"
    r"|(for|ahead of|before|para|de cara a|antes de)( (the|my|our|la|el|mi|an?|una?|today|#|quarter|month|weekly|s))*"
    r" (meeting|standup|audit|review|close|board|retro|postmortem|reunion|auditoria|cierre|junta"
    r"|comite)(( del?| on)? #)?"
    r"|(two|three|four|a few|dos|tres|cuatro|varias) (quick )?(things|questions|cosas|preguntas|dudas))(?!\w)"
)
"""Among them, those that only look like a condition or a negation."""
GO_AHEAD = re.compile(
    r"\b(please|pls|por favor|porfa|go ahead|adelante|procede|proceed|encargate|(haz|haced|haga)l[oa]"
    r"|(tramit|ejecut|gestion|proces)(a|ad|e)l[oa]|(do|process|run|execute|arrange) (it|that|this))\b"
)
ALSO = re.compile(r"^(and|y|now|ahora)\b|\b(too|also|as well|same|tambien|igual|lo mismo)\b")
PURPOSE = re.compile(
    r"\b((for|in (settlement|payment) of) (the|our|their)|(por|para) (el|la|los|las)|correspondientes? al?"
    r"|en concepto de)"
    r"( (?!(from|to|desde|a|con|with|and|y|que|that|same|mism|rest|total|amount|importe|account"
    r"|cuenta)\w?\b)[a-z#]+){1,4}"
)
"""What a write is for, in words that hold no value."""
STANDING = re.compile(
    r"\b(from now on|whenever|(every|each) (time|day|week|month|hour|#|\w+day)|(a partir de|desde) ahora|cada vez que"
    r"|cada (dia|semana|mes|hora|#)|todos los (dias|meses|#)|todas las (semanas|mananas|tardes|noches)"
    r"|week(end|day)s|fines de semana|entre semana|dias (laborables|habiles))(?!\w)"
)
"""What recurs, and so is no period: something to go on doing, or some days of each week."""
AMONG_THOSE = re.compile(
    r"\b((of|among|de|entre) (those|these|them|es[ao]s|est[ao]s|ell[ao]s)|which ones|cuales estan)\b"
)
"""What narrows the last answer."""
WANTING = re.compile(
    r"((i|we) (need|want)|(give|get|send) me|necesit(o|amos)|quiero|dame|sacame) (the|an?|el|la|una?) "
)
POLITE = re.compile(r"\b(you|u|we|someone|possible|please|favor|pued\w+|pod\w+|importa\w*|me|le|nos)\b")

_OPENERS = (
    r"please|pls|plz|kindly|hi|hello|hey|ok|okay|yes|so|now|just|and|also|then|plus|team|urgent|urgently|today|first"
    r"|finally|go ahead( and)?|let s|lets|(can|could|would|will) (you|u|we|someone)|(be able|possible|time) to|help me"
    r"|(i|we)( would| d)?( also)? (need|want|like|have|wish)( you)? to|(i|we) (must|wanna|gotta)|need to|is it"
    r"|(i|we) (hereby )?authori[sz]e( you to)?|do me a favou?r|(be|make) sure (to|you)|while you re at it"
    r"|would you mind|(i|we) (would|d) (appreciate it|be grateful)|importaria|importa(?= \w+r\b)"
    r"|por favor|porfa|porfavor|xfa|favor( de)?|hola|buenas|buenos dias|oye|vale|venga|bueno|ahora|ya|hoy|y|e|luego"
    r"|despues|ademas|tambien|de paso|primero|urgente|asi que|entonces|por (ultimo|tanto|ello)|me|nos|le|les|te|os"
    r"|puedes|podrias|podeis|podriais|puede|podria|pueden|podrian|podemos|quiero|queremos|quisiera|necesito|necesitamos"
    r"|necesitaria|gustaria|(hay|tenemos|tengo|tienes) que|toca|vamos a|pido|ruego( se)?|solicito|agradeceria"
    r"|autorizo( a)?|proced(e|a|ed|an) a|ha(z|ced|ga|ces|ceis|rias?)(me)? el favor( de)?|sirva(n)?se|encargate de"
    r"|ayudame a|me ayudas a|podes|che|dale|(solicit|rog|agradeceri|pedi)a?mos|hace falta|que( se)?"
)
_FRONTED = r"(from|to|out of|using|for|with|de|desde|a|al|para|con)( \w+){0,3}( @)+"
_SUBJECT = (
    r"(que|have|let|make|haz que|(i|we) (need|want)) @( (le|to))?|@( le)? (should|must|needs to|has to|debe|tiene que)"
)
_LIGHT_VERB = (
    r"(go ahead with|proceed with|proced(e|a|ed|an) (con|al)|adelante con|make|do|issue|run|execute|process|initiate"
    r"|set up|put through|order|arrange|create|new|nuev[oa]|ha(z|zme|zle|ce[ml]e|cer|cerle|ced|gas?|gan|gais|ces)"
    r"|(necesito|quiero|solicito|(i|we) (need|want))(?= (a|una?) )"
    r"|(realiz|realic|efectu|ejecut|orden|tramit|emit|prepar|lanz|lanc|autoriz)(a|o|ar|ad|e|es|en|eis|ir))"
    r"( (a|an|the|this|esta|este|un|una|el|la|new|nuevo|nueva|quick|following|siguiente"
    r"|me))*((?<= a) #( \w+(?= \w))??)?"
)
LEAD = re.compile(rf"((?:{_OPENERS}|{_FRONTED}|{_SUBJECT}) ){{0,9}}(?P<light>{_LIGHT_VERB} )?")
"""All that may stand before an order's verb. After a light verb comes a noun: "make a booking"."""
OPENING = re.compile(rf"((?:{_OPENERS}) ){{0,9}}")

_CLITICS = re.compile(r"(?:me|nos|se|te)?(?:le|les|lo|la|los|las)?$")
_SPANISH_VERB = re.compile(r"(\w{2,}?)(?:ar|er|ir|ad|ed|id|a|e)")
_ENDINGS = "a e ar er ir ad id as es an en ais eis aras aran arais ieras ierais"
_SOUNDS = {"g": "gu", "gu": "g", "c": "qu", "qu": "c", "z": "c"}


def shape(tokens: Sequence[Token]) -> str:
    return " ".join(_shape_of(token) for token in tokens if token.kind != "sign")


def plain_shape(tokens: Sequence[Token]) -> str:
    """With "please" for each courtesy."""
    return COURTESIES.sub("please", shape(tokens))


def matched(pattern: re.Pattern[str], tokens: Sequence[Token]) -> list[int]:
    """The positions of the tokens that the pattern finds in their shape."""
    spans = [match.span() for match in pattern.finditer(shape(tokens))]
    if not any(end > first for first, end in spans):
        return []
    starts, offset = {}, 0
    for at, token in enumerate(tokens):
        if token.kind != "sign":
            starts[at] = offset
            offset += len(_shape_of(token)) + 1
    return [at for at, start in starts.items() if any(first <= start < end for first, end in spans)]


def _shape_of(token: Token) -> str:
    if token.kind != "word":
        return "@" if token.kind == "id" else "today" if is_today(token) else "#"
    # Only its accent tells the Rioplatense order "hacé" from "hace", he does.
    return "haz" if token.written.lower() == "hacé" else token.plain.replace("'", " ")


def is_today(token: Token) -> bool:
    return token.kind == "time" and token.plain in ("today", "hoy", "as of today", "by today", "hasta hoy")


def is_preterite(token: Token) -> bool:
    return (
        token.kind == "word" and token.written.lower().endswith(("é", "ó", "í")) and token.plain not in FUNCTION_WORDS
    )


def is_statement(tokens: Sequence[Token]) -> bool:
    return any(token.plain in SUBJECTS or token.plain in COPULAS or is_preterite(token) for token in tokens)


@lru_cache(maxsize=20_000)
def is_light(word: str) -> bool:
    """Whether it changes nothing in a request: "really", "kindly", "para la reunión"."""
    word = word.partition("'")[0]
    return word in FUNCTION_WORDS or word in NEGATIONS or word in _light_words() or stem(word) in _light_words()


def is_action(word: str) -> bool:
    """Whether it orders something that is more than looking."""
    return any(form in _actions() for form in without_pronouns(word))


@lru_cache(maxsize=20_000)
def without_pronouns(word: str) -> tuple[str, ...]:
    """The word, and the verbs that it may be with pronouns attached: "mandaselo"."""
    return tuple(word[:at] for at in range(len(word), max(len(word) - 7, 1), -1) if _CLITICS.fullmatch(word, at))


def forms_of(verb: str, spanish: bool = True) -> set[str]:
    """Those that can order, without pronouns."""
    forms = {verb, f"{verb.removesuffix('e')}ing", f"{verb}{verb[-1]}ing"} if not spanish else {verb}
    for bare in without_pronouns(verb) if spanish else ():
        if (found := _SPANISH_VERB.fullmatch(bare)) and len(bare) > 3:
            root = found[1]
            roots = {root, *(root.removesuffix(one) + other for one, other in _SOUNDS.items() if root.endswith(one))}
            forms |= {each + ending for each in roots for ending in _ENDINGS.split()}
    return forms


@cache
def _light_words() -> frozenset[str]:
    words = data_file("light.txt").split()
    return frozenset([*words, *(stem(word) for word in words if len(stem(word)) > 3)])


@cache
def _actions() -> frozenset[str]:
    """The file has the English verbs, then the Spanish ones."""
    english, spanish = (block.split() for block in data_file("actions.txt").split("\n\n"))
    forms = {form for verb in spanish for form in forms_of(verb) if not form.endswith(("as", "an", "es"))}
    return frozenset([*english, *forms])
