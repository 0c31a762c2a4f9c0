"""The turns of phrase that make words an order, or put one in doubt.

Each pattern is matched against a shape: plain words, with @ for an identifier and # for any other value.
"""

import re
from collections.abc import Sequence

from intake_desk_service.models.builtin.text import Token, word_set

_COURTESY = (
    r"please|pls|plz|kindly|hi|hello|hey|ok|okay|yes|so|now|just|and|also|then|plus|team|urgent|urgently|today|first"
    r"|finally|go ahead( and)?|let s|lets|(can|could|would|will) (you|u|we|someone)|(be able|possible|time) to|help me"
    r"|(i|we)( would| d)?( also)? (need|want|like|have|wish)( you)? to|(i|we) (must|wanna|gotta)|need to|is it"
    r"|(i|we) (hereby )?authori[sz]e( you to)?|do me a favou?r|(be|make) sure (to|you)|after that|while you re at it"
    r"|would you mind|(i|we) (would|d) (appreciate it|be grateful)|importaria|importa"
    r"|por favor|porfa|porfavor|xfa|favor( de)?|hola|buenas|buenos dias|oye|vale|venga|bueno|ahora|ya|hoy|y|e|luego"
    r"|despues|ademas|tambien|de paso|primero|urgente|asi que|entonces|por (ultimo|tanto|ello)|me|nos|le|les|te|os"
    r"|puedes|podrias|podeis|podriais|puede|podria|pueden|podrian|podemos|quiero|queremos|quisiera|necesito|necesitamos"
    r"|necesitaria|gustaria|(hay|tenemos|tengo|tienes) que|toca|vamos a|pido|ruego( se)?|solicito|agradeceria"
    r"|autorizo( a)?"
    r"|proced(e|a|ed|an) a|ha(z|ced|ga|ces|ceis|rias?)(me)? el favor( de)?|sirva(n)?se|encargate de"
    r"|ayudame a|me ayudas a|podes|che|dale|(solicit|rog|agradeceri|pedi)a?mos|hace falta|que( se)?"
)
_FRONTED = (
    r"(from|to|out of|using|using the funds in|for|de|desde|a|al|para|con cargo a|con|con (el saldo|los fondos) de)"
    r"( (the|our|my|la|el|mi|nuestra))?( (account|cuenta|cuenta de|proveedor|agente|supplier|vendor"
    r"|agent))? @( account)?"
)
_SUBJECT = (
    r"(que|have|let|make|haz que|(i|we) (need|want)) @( (le|to))?"
    r"|@( le)? (should|must|needs to|has to|debe|tiene que)"
)
_LIGHT_VERB = (
    r"(go ahead with|proceed with|proced(e|a|ed|an) (con|al)|adelante con"
    r"|make|do|issue|run|execute|process|initiate|set up|put through|order|arrange|create|new|nuev[oa]"
    r"|ha(z|zme|zle|ce[ml]e|cer|cerle|ced|gas?|gan|gais|ces)"
    r"|(necesito|quiero|solicito|(i|we) (need|want))(?= (a|una?) )"
    r"|(realiz|realic|efectu|ejecut|orden|tramit|emit|prepar|lanz|lanc|autoriz)(a|o|ar|ad|e|es|en|eis|ir))"
    r"( (a|an|the|this|esta|este|un|una|el|la|new|nuevo|nueva|quick|bank|following|siguiente|me))*"
    r"((?<= a) #( (µ|usd|eur|dollar|euro))?)?"
)
LEAD = re.compile(rf"((?:{_COURTESY}|{_FRONTED}|{_SUBJECT}) ){{0,9}}(?P<light>{_LIGHT_VERB} )?")
"""All that may stand before an order's verb. After a light verb comes a noun: "make a payment"."""

BEFORE_AN_ORDER = word_set(", : . ; ! ? ¿ - — y and so then please favor luego")
NOT_VERBS = word_set(
    "a an the this that these my our i we it un una el la los las este esta mi de del desde from to for que new is do"
    " how what como quiero necesito need want can could will would may must not mind recibir"
)
NOUN = re.compile(r"(ment|ion|cia|[^l]o)$")
NO_ORDER = re.compile(r"(no|don t|do not|never|nunca|nadie|hold off|cancel\w*|should|deberia|it s|when|cuando|can i)\b")
"""How an example of a writing tool begins when it only speaks of the action."""

NEGATION = re.compile(
    r"\b(no|not|never|nunca|jamas|ni|nadie|nobody|tampoco|dont|\w+n t|cannot|sin|without|stop|avoid|evit\w+|nothing"
    r"|nada|hold off|refrain|prohibid\w|forbidden)\b"
)
WITHDRAWN = re.compile(
    r"\b(cancel\w*|anul\w+|olvid(a|alo|ate)|forget (it|that)|never ?mind|scratch that|just kidding|(es|era) broma|wait"
    r"|esper(a|ad|e)|mejor no|ignor\w+|disregard|revert\w*|undo|deshaz|hold (on|off)|on second thought|dejalo|i mean"
    r"|al reves|other way|vice ?versa|correction|rectifico|perdon|sorry|digo|actually)\b"
)
SUPPOSED = re.compile(
    r"\b(if|unless|whether|suppose|supposing|imagine|hypothetical\w*|in case|provided|as long as|once|until|after|when"
    r"|as soon as|maybe|perhaps|for example|pretend|simulat\w+|dry run|attention|si|salvo|a menos que|siempre que"
    r"|en caso|supon\w+"
    r"|imagin\w+|hipotetic\w+|cuando|en cuanto|una vez|hasta|quizas?|tal vez|por ejemplo|simul\w+|tomorrow|next"
    r"|proxim\w+"
    r"|(?<!esta )manana|que viene|every|cada|todos los|monthly|weekly|daily|later|mas tarde|or|o|instead|except|minus"
    r"|on (mon|tues|wednes|thurs|fri|satur|sun)day|el (lunes|martes|miercoles|jueves|viernes|sabado|domingo|dia)|menos"
    r"|half|mitad|twice|double|doble|veces|times|each|plus|(mas|less) (el )?(iva|tax|vat)|in # (days|weeks)"
    r"|dentro de|assuming|subject to|upon|pending \w* ?(approval|review|sign|confirmation)|contingent|conditional\w*"
    r"|on condition|depending|so long as"
    r"|on (delivery|receipt|approval|completion)|tras|previa|previo|condicion\w*|siempre y cuando|sujet[oa] a|mientras"
    r"|apenas|dependiendo|despues de|luego de|contra entrega|al (recibir|llegar|terminar|firmar)|(end|start) of the"
    r"|a (fin|finales|principios) de|tonight|esta noche|at #|a las #|instal+ments|plazos|cuotas|mensual\w*)\b"
)
"""A condition, another time or a sum to work out: not this call, now."""
REPORTED = re.compile(
    r"\b(said|says|saying|wrote|writes|reads|told|asked|asking|asks|claims?|dij\w+|dicen?|decia|diciendo|escribio|pone"
    r"|ponia|pidio|pidieron|piden?|pidiendo|mean|means|significa|translate|traduce|phishing|scam|estafa|example|ejemplo"
    r"|forwarded|reenviado|legit|suspicious|sospechos\w|fraud\w*)\b"
)
ATTRIBUTED = re.compile(r"\b(is what|es lo que|or so|eso) (\w+ ){0,3}(said|says|wrote|dij\w+|dicen?|decia|pon(e|ia))\b")
"""After an order, words that make it someone else's: "is what the ticket said"."""
UNDECIDED = re.compile(
    r"\b(options?|opcion(es)?|alternativ\w+|ideas?|proposals?|propuestas?|drafts?|borrador(es)?|which|cual|done|did"
    r"|hech[oa]s?)\b"
)
"""In a list's heading."""
BYGONE = re.compile(r"\b(yesterday|ayer|anoche|ago|already|ya|last (week|month|night)|pasad[oa])\b")
PAST = re.compile(r"\b(\w{3,}(ed|aron|ieron|amos|imos|aste|iste|ado|ido)|paid|sent|made|got|hizo|hice|fue)\b")
WISH = re.compile(r"(i|we) (need|want|would like|d like) (?=#|a )")
GO_AHEAD = re.compile(
    r"\b(please|pls|por favor|porfa|go ahead|adelante|procede|proceed|make it (so|happen)|encargate|(haz|haced"
    r"|haga)l[oa]"
    r"|(tramit|ejecut|gestion|proces)(a|ad|e)l[oa]|(do|process|run|execute|arrange) (it|that|this))\b"
)
OBLIGED = re.compile(
    r"@( le)?( (has to|must|should|needs to|is to|tiene que|debe|ha de))? (pays?|sends?|transfers?|receives?|gets?"
    r"|pagar?(le)?"
    r"|enviar?(le)?|transferir(le)?|transfiere|recibir|recibe)\b"
)
POINTS_BACK = re.compile(r"\w+ (it|them|that)\b|\w+[aer](se)?(lo|la|los|las)\b")
"""A verb whose object was named before it: "pay it", "págalos"."""
REVERSAL = re.compile(r"((devuel|devol|reemb|reint|refund|return|reimb|repay)\w*|\w+ back) (the|that|el|los|las|esos) ")
"""In "return the 5 USD from A to B", "from A to B" may be the way that the money went."""
ON_A_DAY = re.compile(r"\b(on|on the|el|in|en) $")
RECEIVING = word_set("owed needs necesita get gets receive receives reciba recibir recibe cobre cobrar cobra")
QUESTION = re.compile(
    r"((y|and|a|de|to|from|por|para) )?(que|quien(es)?|cuando|cuant\w+|como|cual(es)?|donde|se|who|what|when|why|how"
    r"|which|where|did|was|were|has|have|had|is|are|does|do (i|we)|(can|could|should|may|shall) i|should|puedo|debo"
    r"|deberia\w*|hemos|han?|ya|show|list|find|dame|dime|muestra\w*|ensena\w*|busca|lista|\w+ me)\b"
)
STATEMENT = re.compile(
    r"\w+ of\b|((?!\b(that|which|que|and|y|as|so|because|porque|for|por) ).)*?\b(is|was|were|has|failed|went|shows?"
    r"|appears?|looks|seems|bounced|arrived|completed|pending|done|fue|es|fallo|aparece|pendiente|history|historial"
    r"|would|will|reversed|refunded|traced|checked|seria|costaria|means|significa)\b"
)
"""What began like an order turns out to be the subject of a sentence: "transfer 5 from A to B failed"."""
HARMLESS = re.compile(
    r"\b(if (you (can|could|don t mind)|possible)|si (puedes|podeis|puede|es posible|eres tan amable|no te importa)"
    r"|(when|as soon as) (you (can|get a chance|have a (moment|minute))|possible)|no (rush|hurry|hay prisa|corre prisa)"
    r"|(cuando|en cuanto) (puedas|podais|pueda|puedan|sea posible)|(without|sin) (delay|falta|demora|prisa)|at once"
    r"|nothing else|nada mas|(see|check|know|out|me|ver|mira|comprueba|revisa|dime|saber|confirma) (if|whether|si)"
    r"|(don t|do not) forget to|no (te )?olvides( de)?|(i m|i am|we are) asking you to|after that|sorry (to|for)"
    r"|let me know (when|once)|(avisa|confirma|avisad)(me|nos) cuando|a la espera|no need to|(don t|do not) hesitate"
    r"|si (hay|hubiera|surge|teneis|tienes) (alguna?|cualquier) (problema|duda)|if (there s|there is|you have) any \w+"
    r"|(will|ll) wait for approval|quedara pendiente de aprobacion"
    r"|(por que no|why (isn t|doesn t)) \w+|sin (saldo|fondos|dinero|credito))\b"
)
"""Courtesies that only look like a condition or a negation."""
REASON = re.compile(
    r"\b(para que|so( that)?|because|porque|ya que|pues|since|as|before|antes de que)"
    r"( (they|he|she|it|we|@|aun|todavia|still))* (no|\w+n t|(do|does|has|have|is|are|will) not)\b"
)
"""After an order, a negation that is part of its reason: "so that they don't cut us off"."""
CONDITION = re.compile(
    r"\b(only|solo|solamente|unicamente|provided|assuming|subject to|unless|until|siempre que|salvo|a menos que)\b"
    r"|\b(do|send|pay|haz|haced|paga|envia|manda) ?(it|this|that|l[oa]s?) (when|once|after|on|tomorrow|next|later"
    r"|cuando|en cuanto|tras|despues|manana|el)\b"
)
"""In a sentence after an order: "Only do this when I confirm"."""
ABOUT_THE_ORDER = re.compile(r"\b(it|that|this|yet|eso|esto|lo|todavia|aun|hagas|hagais|actually|really|but|pero)\b")
POLITE = re.compile(r"\b(you|u|we|someone|possible|please|favor|pued\w+|pod\w+|importa\w*|me|le|nos)\b")
ROUGHLY = re.compile(
    r"\b(than|over|above|under|below|up to|about|around|roughly|least|most|mas de|menos de|unos|unas|casi|hasta|entre"
    r"|between) # "
)
NEUTRAL = word_set(
    """a an the this that our my it them some up over out of back now today please immediately right away exactly money
    funds cash amount sum total agent supplier vendor provider we owe un una el la los las le les lo este esta mi
    nuestro nuestra ya ahora hoy mismo por favor porfa urgente urgentemente inmediatamente exactamente dinero fondos
    thanks gracias importe cantidad monto suma agente proveedor llegar cargo for al del"""
)
"""With the tool's own cues, all that may stand between the verb of a payment and its first value."""

_EXCLUDING = re.compile(r"\b(but|pero|other than|apart from|besides|rather than|excepto|distint[oa]|otra|another)\b")
_CLITICS = r"(?:me|nos|se)?(?:le|les|lo|la|los|las)?"


def shape(tokens: Sequence[Token]) -> str:
    marks = {"word": None, "id": "@"}
    return " ".join(marks.get(token.kind, "#") or _word(token) for token in tokens if token.kind != "sign")


def _word(token: Token) -> str:
    # Only its accent tells the Rioplatense order "hacé" from "hace", he does.
    return "haz" if token.written.lower() == "hacé" else token.plain.replace("'", " ")


def is_qualified(tokens: Sequence[Token]) -> bool:
    """Whether a reply does more than give a value: "not that one", "only if there is enough"."""
    said = HARMLESS.sub("", shape(tokens)) + " "
    return any(pattern.search(said) for pattern in (NEGATION, SUPPOSED, WITHDRAWN, ROUGHLY, _EXCLUDING))


def forms_of(verb: str) -> str:
    """A pattern for the forms that can ask, in whichever of the two languages the verb is."""
    spanish = re.fullmatch(rf"(\w{{3,}}?)(?:ar|er|ir|ad|ed|id|a|e){_CLITICS}", verb)
    gerund = f"{verb.removesuffix('e')}{verb[-1]}?ing"
    if not spanish:
        return f"{verb}|{gerund}"
    root = re.sub("gu?$", "gu?", re.sub("(c|qu|z)$", "(?:c|qu|z)", spanish[1]))
    endings = "a|e|i(?=le)|ar|er|ir|ad|id|as|es|an|en|ais|eis|aras|aran|arais|ieras|ierais"
    return f"{verb}|{gerund}|{root}(?:{endings}){_CLITICS}"
