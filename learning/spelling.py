"""One plain spelling for the words that the ranker and the scorer count."""

import re

_SPELLINGS = {
    "you": "u|yu|yoo|youu",
    "your": "ur|yr|yur",
    "you are": "youre|ure",
    "i am": "im|iam",
    "i have": "ive",
    "i do not know": "idk|idunno",
    "i do not care": "idc",
    "do not know": "dunno",
    "do not": "dont|dnt",
    "does not": "doesnt",
    "did not": "didnt",
    "is not": "isnt",
    "are not": "arent",
    "was not": "wasnt",
    "have not": "havent",
    "would not": "wouldnt",
    "could not": "couldnt",
    "should not": "shouldnt",
    "will not": "wont",
    "can not": "cant|cannot",
    "am not": "aint",
    "what is": "whats|wats|whts",
    "who is": "whos",
    "where is": "wheres",
    "when is": "whens",
    "how is": "hows",
    "that is": "thats",
    "there is": "theres",
    "he is": "hes",
    "she is": "shes",
    "they are": "theyre",
    "you have": "youve",
    "you would": "youd",
    "let us": "lets",
    "let me": "lemme",
    "give me": "gimme",
    "want to": "wanna",
    "going to": "gonna",
    "got to": "gotta",
    "got to go": "gtg|g2g",
    "see you": "cya",
    "talk to you later": "ttyl",
    "what about you": "wbu|hbu",
    "nothing much": "nm",
    "be right back": "brb",
    "what do you": "whaddya|whatcha",
    "what do you mean": "wdym",
    "never mind": "nvm|nevermind",
    "of course": "ofc",
    "come on": "cmon",
    "kind of": "kinda",
    "right now": "rn",
    "good night": "goodnight|gnight|gn|nite",
    "what": "wat|wot|wht|wut",
    "when": "wen",
    "more": "moar",
    "news": "newz",
    "where did": "whered",
    "how did": "howd",
    "what did": "whatd",
    "about": "abt|bout",
    "because": "cuz|coz|bc",
    "please": "pls|plz|plez|pleez",
    "thanks": "thx|thanx|thnx|ty|tysm|thks",
    "sorry": "sry|soz",
    "something": "smth|sth|somethin|sumthin",
    "anything": "anythin",
    "nothing": "nothin",
    "talking": "talkin",
    "doing": "doin",
    "going": "goin",
    "really": "rly|realy",
    "people": "ppl",
    "myself": "meself",
    "favorite": "favourite|fav|fave",
    "though": "tho",
    "them": "em",
    "yes": "yeah|yea|yep|yup|yeh|yah|yas|ye|yess|yeap|aye|yeahh",
    "no": "nope|nah|naw|noo|nop",
    "ok": "okay|okey|kk|okie|oki",
}
_PLAIN = {form: plain for plain, forms in _SPELLINGS.items() for form in forms.split("|")}
# These are other words too, so what follows must settle it.
_BEFORE = {
    "its": ("it is", r"(an?|not|so|very|really|too|the|ok|okay|been|just|my|all|pretty|kinda)\b"),
    "id": ("i would", r"(like|love|rather|prefer|say|be|have|enjoy|never)\b"),
    "ill": ("i will", r"(be|go|pass|take|have|talk|see|try|do|kill|let|catch|come|never)\b"),
    "r": ("are", r"(u|you|we|they|the|an?|so|not|ur|your)\b"),
    "y": ("why", r"(not|is|do|did|are|r)\b"),
    "ur": (
        "you are",
        r"(an?|so|not|such|the|really|very|too|actually|kinda)\b|\w+\W*$(?<!name)(?<!age|day|job)",
    ),
    "your": ("you are", r"(an?|so|not|such|the|too|welcome)\b"),
    "2": ("to", r"(go|talk|hear|know|u|you|me)\b"),
    "4": ("for", r"(now|today|me|u|you)\b"),
}
_ENDINGS = {"'ll": " will", "'d": " would", "'re": " are", "'ve": " have", "n't": " not"}
_TOKEN = re.compile(
    r"(?P<word>(?:mr|mrs|ms|dr|st|mt|jr|vs|(?-i:[A-Za-tv-z]))\.(?= \w)"  # the stop ends no sentence
    r"|[\w*$@]+(?:(?:['’`´&.+#!-]|(?<=\d)[,:])[\w*$@]+)*[+#]*|&)"
    r"|[,.!?;:\n…—]|\s-\s",
    re.IGNORECASE,
)
_EMOJI = {
    "👍": "yes",
    "👌": "ok",
    "👎": "no",
    "👋": "hello",
    "😂": "haha",
    "🤣": "haha",
    "🙂": "nice",
    "😊": "nice",
    "😢": "oh no",
    ":)": "nice",
    ":(": "oh no",
    "😮": "wow",
}
_SIGN = re.compile("|".join(map(re.escape, _EMOJI)))
_APOSTROPHES = str.maketrans("’`´", "'''")
_LONGEST_WORD = 40  # characters; keeps the cost of matching bounded
_STRETCHED = re.compile(r"([a-z])\1{2,}")


def plain_text(text: str) -> str:
    words = [
        _spell(token["word"], text[token.end() : token.end() + 20])
        for token in _TOKEN.finditer(text)
        if token["word"]
    ]
    sign = None if words else _SIGN.search(text)
    return _EMOJI[sign[0]] if sign else " ".join(filter(None, words))


def _spell(typed: str, following: str) -> str:
    word = typed[:_LONGEST_WORD].lower().translate(_APOSTROPHES).removesuffix(".")
    if word in ("it's", "name's"):
        return word.replace("'s", " is")
    if word in _BEFORE and re.match(_BEFORE[word][1], following.lower().lstrip()):
        return _BEFORE[word][0]
    if word not in ("iii", "www", "xxx", "kkk"):
        word = _STRETCHED.sub(lambda run: run[1] * (2 if _doubles(run) else 1), word)
    if plain := _PLAIN.get(word.replace("'", "")):
        return plain
    for ending, expansion in _ENDINGS.items():
        if word.endswith(ending):
            return word.removesuffix(ending) + expansion
    return word


def _doubles(run: re.Match[str]) -> bool:
    """Whether a stretched letter is likelier double ("coool") than single ("yesss")."""
    return run[1] in "ol" and run.end() < len(run.string) and run.start() > 0
