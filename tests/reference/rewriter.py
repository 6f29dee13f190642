"""A plain twin of the kernel's rewriter."""

import re

LETTER = "[a-zA-Z\x80-\U0010ffff]"
ALNUM = "[0-9a-zA-Z\x80-\U0010ffff]"
GAP = "[^0-9a-zA-Z\x80-\U0010ffff]"


def rewrite(rules, name):
    for rule in rules:
        name = apply(rule, name)
    return name


def apply(rule, name):
    if rule.kind == "text":
        return name.replace(rule.old, rule.new)
    if rule.kind == "marks":
        marks = f"[{re.escape(rule.old)}]+"
        return re.sub(f"(?<=[0-9])({marks})(?=[0-9])|{marks}", lambda m: " " * bool(m[1]), name)
    if rule.kind == "order":
        words = [word for word in re.finditer(f"{LETTER}+", name) if size(word[0]) >= 4]
        if not 0 < len(words) <= 64:
            return name
        front = "".join(f"{word} " for word in sorted(word[0] for word in words))
        return splice([front, *between(name, [word.span() for word in words], "")])
    spans = list(asides(rule, name) if rule.kind == "brackets" else occurrences(rule, name))
    return splice(between(name, spans, rule.new)) if spans else name


def size(text):
    return len(text.encode())


def between(name, spans, new):
    done = 0
    for start, end in spans:
        yield from (name[done:start], new)
        done = end
    yield name[done:]


def splice(pieces):
    text = ""
    for piece in pieces:
        if piece.startswith(" ") and text[-1:] in ("", " "):
            piece = piece[1:]
        elif re.fullmatch("[0-9]{2}", text[-1:] + piece[:1]):
            piece = " " + piece
        text += piece
    return text.removesuffix(" ")


def occurrences(rule, name):
    pattern = re.escape(rule.old)
    if rule.kind == "word":
        before, after = (
            LETTER if size(rule.old) >= 4 and re.match(LETTER, edge) else ALNUM
            for edge in (rule.old[0], rule.old[-1])
        )
        words = f"{GAP}++".join(map(re.escape, rule.old.split(" ")))
        pattern = f"(?<!{before}){words}(?!{after})"
    elif rule.kind == "ending":
        pattern += f"(?!{ALNUM})"
    at = 0
    while found := re.compile(pattern).search(name, at):
        stem = size(re.search(f"{LETTER}*\\Z", name[: found.start()])[0])
        rest = size(re.match(f"{LETTER}*", name[found.end() :])[0])
        too_short = {
            "word": False,
            "ending": stem < 4,
            "spelling": stem + size(rule.old) + rest < 6,
        }
        if too_short[rule.kind]:
            at = found.start() + 1
        else:
            yield found.span()
            at = found.end()


def asides(rule, name):
    opened = []
    for at, character in enumerate(name):
        if character == rule.old[0]:
            opened.append(at)
        elif character == rule.old[1] and opened:
            start = opened.pop()
            apart = name[:start].endswith(" ") and not re.match(ALNUM, name[at + 1 :])
            number = re.search(f"[0-9]|(?<!{LETTER})[ivx]+(?!{LETTER})", name[start:at])
            if apart and not opened and not number:
                yield start, at + 1
