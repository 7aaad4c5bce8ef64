"""Patterns for the words of time controls, in lower case and without accents.

They cover English, German, French and Italian, and the units of a few more languages.
"""

HOURS = r"(?:hours?|hrs?|h|stunden?|std|heures?|or[ae]|horas?|uur)(?![a-z])"
MINUTES = r"(?:(?:min(?:ut[a-z]*|s)?|mn|m|мин\w*)(?![a-z])|')"
SECONDS = r'(?:(?:se[ck](?:[ou]nd[a-z]*|s)?|seg(?:undos?)?|s|spm|сек\w*)(?![a-z])|")'
UNIT = rf"(?:{HOURS}|{MINUTES}|{SECONDS})"
# A unit that is a word of its own, so it shows a number that we could not read.
LONE_UNIT = rf"\b(?:{HOURS}|(?:min|minut\w+|se[ck]|se[ck][ou]nd[eis]\w*)\b)"

MOVE = r"(?:moves?|mvs?|zug(?:e|en|es)?|zuegen?|z|coups?|cps?|c|moss[ae]|jugadas?|zet(?:ten)?)\b"
PER_MOVE = rf"(?:/|per|pro|par|je|a|each|every|for each|for every|pour chaque|ogni) ?{MOVE}"
NTH_MOVE = (
    r"(?:(?:the|dem|den|zum|le|du|au|la|il) )?"
    rf"(?:{MOVE} ?(?:no\.?|nr\.?|n\.?|number|#)? ?(\d+)"
    rf"|(\d+) ?(?:st|nd|rd|th|er|ere|eme|e|ten|a|o|ma|esima|\.|°|\^)? ?{MOVE})"
)
FROM = r"(?:from|ab|des|depuis|partir|dall?a?|(?:start|beginn)\w* (?:at|with|on|mit)|starting)"
AFTER = r"(?:after|at|nach|apres|dopo|au|alla)"
UNTIL = r"(?:until|till|to|bis|jusqu'? ?au|fino alla)"
REST_OF_GAME = r"(?:g|game|sd|rest|ko|end|all|finish|qpf|mat|partie)"

INCREMENT = (
    r"(?:in[ck]r?(?:ement[a-z]*)?|(?:zeit)?(?:bonus|zuschlag|aufschlag|gutschrift)|abbuono"
    r"|fisc?her|bronstein|delay)(?![a-z])"
)
NO_INCREMENT = rf"\b(?:no|without|ohne|keine?n?|sans|senza) {INCREMENT}"

PER_PLAYER = r"player|each|spieler|person|joueur|chacun|giocatore|testa"
IN_ALL = r"total|gesamt|complessiv|dauer|duration|duree|durata"

# Alternatives, unequal or shared clocks, limits, fractions and other games' clocks.
UNCLEAR = (
    r"\b(?:or|oder|bzw|ou|oppure|vs|days?|tagen?|tage?|jours?|giorn[oi]|byo\w*|white|black|weiss"
    r"|schwarz|blancs?|noirs?|bianco|nero|armageddon|both|beide|together|zusammen|minus|less"
    r"|half|halbe?|demie?|mezz[ao]|quarter|quart|viertel\w*|repeat\w*|at least|mindestens"
    r"|minimum|maxim\w+|max|almeno|moins|session)\b|[?<>]"
)
# More words for unequal clocks, and "W 90 B 60".
UNEQUAL = (
    r"\b(?:odds|handicap|\w*vorgabe|armag+ed+on|versus|against|gegen|contre|contro|blanches"
    r"|noires|bianchi|neri)\b|\bw:? ?\d.*\bb:? ?\d"
)

NUMBERS = {
    1: "one|eins|uno|an(?= hour)|eine[rn]?(?= st| min)|une(?= heure| min)|un'? ?(?=ora)|un$",
    2: "two|zwei|deux|due",
    3: "three|drei|trois|tre",
    5: "five|funf|cinq|cinque",
    10: "ten|zehn|dix|dieci",
    15: "fifteen|funfzehn|quinze|quindici",
    20: "twenty|zwanzig|vingt|venti",
    30: "thirty|dreissig|trente|trenta",
    40: "forty|vierzig|quarante|quaranta",
    60: "sixty|sechzig|soixante|sessanta",
    90: "ninety|neunzig|novanta",
}
