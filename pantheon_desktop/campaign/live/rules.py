"""A query's terms as rules of three parts, which a dialog can show: a field, a test and a value."""

from msgspec import Struct

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.links import link_for
from pantheon_desktop.markup.links import Link
from pantheon_desktop.markup.query import Condition, Not, Term, This, Value, Words, parse_query, write_term
from pantheon_desktop.store.query.fields import HAS, LINKED_FROM, LINKS, query_field

WORDS, WRITTEN = "@words", "@query"  # in place of a field
LINK_FIELDS = [("A link in it", LINKS), ("A page that links to it", LINKED_FROM)]
THIS_PAGE, OR = "this page", " or "
# Each test's operator, and whether it is negated. The last two take no value.
TESTS = {
    "is": (":", False),
    "is not": (":", True),
    "is exactly": ("=", False),
    "is not exactly": ("=", True),
    "has the letters": ("~", False),
    "lacks the letters": ("~", True),
    "is more than": (">", False),
    "is at least": (">=", False),
    "is less than": ("<", False),
    "is at most": ("<=", False),
    "is filled in": (HAS, False),
    "is empty": (HAS, True),
}
_BY_MEANING = {meaning: test for test, meaning in TESTS.items()}
_ONLY_WORDS = ("tag", "folder", "name", "aliases", "kind")


class Rule(Struct, frozen=True):
    field: str
    test: str = "is"
    value: str = ""


def takes_value(test: str) -> bool:
    return TESTS[test][0] != HAS


def _shown(value: Value) -> str | None:
    if isinstance(value, This):
        return None if value.field else THIS_PAGE
    return value.name if isinstance(value, Link) else value or "nothing"


def rule_of(term: Term) -> Rule:
    """Return the rule that shows a term. What three parts cannot say is shown as it is written."""
    inner, negated = (term.term, True) if isinstance(term, Not) else (term, False)
    if isinstance(inner, Words):
        return Rule(WORDS, _BY_MEANING[":", negated], inner.text)
    if isinstance(inner, Condition):
        shown = [words for words in map(_shown, inner.values) if words and OR not in words]
        if inner.field == HAS and len(inner.values) == 1 and shown:
            return Rule(shown[0], _BY_MEANING[HAS, negated])
        if len(shown) == len(inner.values) and (test := _BY_MEANING.get((inner.operator, negated))):
            return Rule(inner.field, test, OR.join(shown))
    return Rule(WRITTEN, value=write_term(term))


def _value(campaign: Campaign, field: str, operator: str, typed: str) -> Value:
    if typed.lower() in (THIS_PAGE, "nothing"):
        return This() if typed.lower() == THIS_PAGE else ""
    known = query_field(field)
    is_plain = bool(known.defined) and all(f.type in ("choice", "flag") for _, f in known.defined)
    if operator in (":", "=") and known.name not in _ONLY_WORDS and not is_plain:
        # As a link it follows renames. That is only meant where the field does name that record.
        for entry in campaign.read.named(typed)[:1]:
            link = link_for(campaign.read, entry)
            if known.name == LINKS or campaign.read.search.everything(
                write_term(Condition(field, ":", (link,))), 1
            ):
                return link
    return typed


def terms_of(campaign: Campaign, rule: Rule) -> tuple[Term, ...]:
    """Return what a rule asks, which is nothing while it is unfinished. Raise a QueryError if it is bad."""
    operator, negated = TESTS[rule.test]
    typed = rule.value.strip()
    if rule.field == WRITTEN:
        return parse_query(typed).terms
    term: Term
    if not rule.field or (operator != HAS and not typed):
        return ()
    if rule.field == WORDS:
        term = Words(typed, not typed.isalnum())
    elif operator == HAS:
        term = Condition(HAS, ":", (rule.field,))
    else:
        values = (_value(campaign, rule.field, operator, one.strip()) for one in typed.split(OR))
        term = Condition(rule.field, operator, tuple(values))
    return (Not(term) if negated else term,)
