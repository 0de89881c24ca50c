"""Checks YAML against the models, noting every problem and carrying on."""

import re
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from publisher import limits
from publisher.errors import Fault, Problem, Problems, UserError, nearest, quote, suggest
from publisher.formula.cases import CasesFormula
from publisher.formula.context import NO_GAME, FormulaContext
from publisher.formula.expression import Formula, Loop
from publisher.formula.template import TextTemplate
from publisher.game.model import Colour, Ink, Length, Model, Name, PaperName
from publisher.game.model.keys import alternatives, fields, kind_key
from publisher.game.parse_budget import charge_for_parsing
from publisher.game.picture_name import PictureName
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, mapping, scalar
from publisher.game.yaml.scalars import as_ids, flag_of, number_of, text_of
from publisher.lengths import length_of, paper_size
from publisher.media.assets import Background, FontFile, Picture, find_font
from publisher.sanitize import unhinted
from publisher.work_budget import WorkBudget

M = TypeVar("M", bound=Model)
_HOLDING_IDS = ("id", "option", "class_step", "reroll", "required")
ANY_PAPER = "any"
_INKS = ("text", "soft", "accent", "tint", "paper", "none")
_LONGEST_LENGTH = 3 * 72  # points
_FORMULA_WORK, _FORMULA_LETTER_WORK = 200, 10
FAILED: Any = object()


class ModelBuilder:
    def __init__(self, problems: Problems, work_budget: WorkBudget, formula_context: FormulaContext = NO_GAME) -> None:
        self.problems, self.work_budget, self.formula_context = problems, work_budget, formula_context

    def build(self, model: type[M], node: Node) -> M | None:
        """Whatever is wrong is left out, so that the rest can still be checked."""
        built = self._value(model, node)
        return None if built is FAILED else built

    def _value(self, kind: Any, node: Node) -> Any:
        try:
            return self._convert(kind, node)
        except Fault as fault:
            self.problems.append(fault.problem(node.place))
            return FAILED

    def _guess(self, kind: Any, node: Node) -> Any:
        """What is wrong with it is not reported, since its key is already."""
        try:
            return ModelBuilder(Problems(), self.work_budget, self.formula_context)._value(kind, node)
        except UserError:
            return FAILED

    def _convert(self, kind: Any, node: Node) -> Any:
        if kind is FontFile:
            return find_font(str(text_of(node)), node.place)
        if kind is Formula and isinstance(node, MapNode) and "cases" in node:
            return self._cases(node)
        if kind is Picture or kind is Background:
            return kind(str(text_of(node)), node.place, is_lazy=True)
        if kind is TextTemplate or kind is Loop or kind is Formula or kind is PictureName:
            source = _list_formula(node) if kind is Formula and isinstance(node, ListNode) else str(text_of(node))
            work = 0 if kind is TextTemplate else _FORMULA_WORK + _FORMULA_LETTER_WORK * len(source)
            charge_for_parsing(self.work_budget, source, node.place, work)
            return kind(source, node.place, self.formula_context)
        origin = get_origin(kind)
        if origin is None:
            return self._model(kind, node) if issubclass(kind, Model) else self._simple(kind, node)
        if origin is tuple:
            items = node if isinstance(node, ListNode) else [node] if node else []
            return tuple(value for item in items if (value := self._value(get_args(kind)[0], item)) is not FAILED)
        if origin is dict:
            key_kind, value_kind = get_args(kind)
            if key_kind is PaperName and isinstance(node, Scalar) and node:  # one value for every paper
                node = mapping({scalar(ANY_PAPER, node.place): node}, node.place)
            pairs = [(self._value(key_kind, k), self._value(value_kind, v)) for k, v in _keys(node).items()]  # type: ignore[arg-type]
            return {key: value for key, value in pairs if key is not FAILED and value is not FAILED}
        if origin is Literal:
            if (word := unhinted(text_of(node)).lower()) not in get_args(kind):
                raise Fault(f"{quote(node)} is not one of the choices here.", suggest(word, get_args(kind)))
            return word
        if origin is Annotated:
            plain, (low, high) = get_args(kind)
            if not low <= (number := self._convert(plain, node)) <= high:
                raise Fault(f"{node} is out of range.", f"Use {low} to {high}.")
            return number
        return self._one_of(alternatives(kind), node)

    def _cases(self, node: MapNode) -> Any:
        listed, cases = node["cases"], []
        cure = "Write each as `- {when: test, then: value}`, and the last as `- otherwise: value` if you like."
        if len(node) > 1 or not (isinstance(listed, ListNode) and listed):
            raise Fault("`cases` needs a list under it, and no key beside it.", cure)
        if len(listed) > limits.CASES:
            raise Fault(f"There are more than {limits.CASES} cases here.", "Move them into a table.")
        for case in listed:
            keys = set(case) if isinstance(case, MapNode) else set()
            if isinstance(case, MapNode) and keys == {"when", "then"}:
                cases.append((self._value(Formula, case["when"]), self._value(Formula, case["then"])))
            elif isinstance(case, MapNode) and keys == {"otherwise"} and case is listed[-1]:
                cases.append((None, self._value(Formula, case["otherwise"])))
            else:
                self.problems.append(Problem(case.place, "This is not a case.", cure))
        is_whole = len(cases) == len(listed) and not any(part is FAILED for case in cases for part in case)
        return CasesFormula(cases, node.place) if is_whole else FAILED

    def _one_of(self, kinds: list[Any], node: Node) -> Any:
        if Scalar in kinds and MapNode in kinds:
            return node
        if len(kinds) == 1:
            return None if node == "" else self._convert(kinds[0], node)
        by_key = {kind_key(model): model for model in kinds}
        given = _keys(node)
        if named := [key for key in given if key in by_key]:
            model = by_key[named[0]]
            if second := next((key for key in named if key not in fields(model)), None):
                message = f"{quote(second)} cannot go together with {quote(named[0])}."
                cure = "Put a dash before it to start a new item. In a hack, `replace: yes` drops the old keys."
                self.problems.append(Problem(second.place, message, cure))  # type: ignore[attr-defined]
                return FAILED
            return self._model(model, node)
        shared = {key for model in kinds for key in fields(model)}
        if odd := next((key for key in given if key not in shared), ""):
            raise Fault(f"{quote(odd)} is not a kind of item that can go here.", suggest(odd, by_key))
        cure = f"Add one of: {', '.join(by_key)}. To change an inherited one, check its id."
        raise Fault("This does not say what kind of item it is.", cure)

    def _simple(self, kind: type, node: Node) -> Any:
        if kind is MapNode:
            return _keys(node)
        text = as_ids(text_of(node)) if kind is Name else text_of(node)
        if kind is int or kind is float:
            return number_of(text.removesuffix("%"), kind)
        if kind is bool:
            return flag_of(text)
        if kind is Name and not re.fullmatch(r"[^\W\d]\w{0,60}", text):
            cure = "Use letters, digits and _, a letter first: hit_points, not hit points."
            raise Fault(f"{quote(text)} cannot be used in a formula.", cure)
        if kind is Length:
            if (
                (length := length_of(text)) is None
                or length > _LONGEST_LENGTH
                or (length and text.strip()[-1].isdigit())
            ):
                raise Fault(f"{quote(text)} is not a length of up to 3 inches.", "Write it like 3mm or 0.125in.")
            return Length(length)
        if kind is PaperName and text != ANY_PAPER and text.lower() != "booklet":
            paper_size(text)
        if kind is Colour or kind is Ink:
            return _colour(text, may_be_an_ink=kind is Ink)
        if len(text) > limits.TEXT_LENGTH and type(text) is Scalar:  # a whole file has a limit of its own
            raise Fault(f"This text is over {limits.TEXT_LENGTH:,} characters long.", "Split it up.")
        return text if kind is Scalar else str(text)

    def _within(self, loop: Node | None) -> "ModelBuilder":
        """For the keys beside a `for_each`, which may say its name."""
        if not isinstance(loop, Scalar):
            return self
        return ModelBuilder(self.problems, self.work_budget, self.formula_context.with_names(*loop.split()[:1]))

    def _model(self, model: type[Model], node: Node) -> Any:
        known, given = fields(model), as_ids(_keys(node))
        builder = self._within(given.get("for_each"))
        values, meant = {}, set(given)
        for key, child in given.items():
            if key in known:
                child = as_ids(child) if key in _HOLDING_IDS else child
                if (value := builder._value(known[key].kind, child)) is not FAILED:
                    values[known[key].attribute] = value
                continue
            cure = suggest(key, known)
            self.problems.append(Problem(key.place, f"{quote(key)} is not a key here.", cure))
            # Going on as if it were spelt right keeps all that depends on it from being reported too.
            if (close := nearest(key, known)) and close not in meant:
                meant.add(close)
                if (value := builder._guess(known[close].kind, child)) is not FAILED:
                    values[known[close].attribute] = value
        missing = [key for key, field in known.items() if field.required and field.attribute not in values]
        for key in missing:
            if key not in meant:
                self.problems.append(Problem(node.place, f"{quote(key)} is missing here.", f"Add a line `{key}: …`."))
        return FAILED if missing else model(place=node.place, **values)


def _colour(text: str, may_be_an_ink: bool) -> str:
    if may_be_an_ink and text.lower() in _INKS:
        return text.lower()
    if not re.fullmatch(r"#?([0-9a-fA-F]{3}){1,2}", text):
        cure = f"{suggest(text, _INKS)} Or write" if may_be_an_ink else "Write"
        raise Fault(f"{quote(text)} is not a colour.", f'{cure} it like "#7a1f1f", with the quotes.')
    digits = text.lstrip("#")
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


def _list_formula(node: ListNode) -> str:
    """YAML has already taken `[1, 2]` for a list, and the quotes off its texts."""
    texts = [
        _list_formula(item) if isinstance(item, ListNode) else f"“{item}”" if text_of(item).quoted else str(item)
        for item in node
    ]
    return f"[{', '.join(texts)}]"


def _keys(node: Node) -> MapNode:
    if isinstance(node, MapNode):
        return node
    if node == "":  # a heading whose lines are all commented out
        return mapping({}, node.place)
    found = f"the text {quote(node)}" if isinstance(node, Scalar) else "a list"
    raise Fault(f"`key: value` lines are needed here, not {found}.", "Check the indent and the space after each colon.")
