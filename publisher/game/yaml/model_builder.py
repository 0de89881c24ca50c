"""Builds the model's objects from YAML nodes by the types of their fields, and reports every mistake in them."""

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
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, as_items, as_node, mapping
from publisher.game.yaml.scalars import as_ids, flag_of, number_of, text_of
from publisher.lengths import length_of, paper_size
from publisher.media.assets import Background, FontFile, Picture, find_font
from publisher.sanitize import without_break_hints
from publisher.work_budget import WorkBudget

AnyModel = TypeVar("AnyModel", bound=Model)
_KEYS_THAT_HOLD_IDS = ("id", "option", "class_step", "reroll", "required")
ANY_PAPER = "any"  # the key of a page budget that holds for every paper
_INKS = ("text", "soft", "accent", "second", "tint", "pale", "paper", "none")
_LONGEST_LENGTH = 3 * 72  # points
_WORK_PER_FORMULA, _WORK_PER_FORMULA_LETTER = 200, 10
_FAILED: Any = object()  # the value of a node whose mistake has been reported


class ModelBuilder:
    """Converts nodes to typed values. It goes on after a mistake, so that one run finds them all."""

    def __init__(self, problems: Problems, work_budget: WorkBudget, formula_context: FormulaContext = NO_GAME) -> None:
        self.problems, self.work_budget, self.formula_context = problems, work_budget, formula_context

    def build(self, model: type[AnyModel], node: Node) -> AnyModel | None:
        """Returns a model without the keys and items that are wrong, or None if it lacks a required key."""
        built = self._value(model, node)
        return None if built is _FAILED else built

    def _value(self, annotation: Any, node: Node) -> Any:
        """Returns a node as a value of this type, or reports its mistake and returns `_FAILED`."""
        try:
            return self._convert(annotation, node)
        except Fault as fault:
            self.problems.append(fault.problem(node.place))
            return _FAILED

    def _value_unreported(self, annotation: Any, node: Node) -> Any:
        """Returns the value under a misspelt key without reporting its mistakes, since the key has been reported."""
        try:
            return ModelBuilder(Problems(), self.work_budget, self.formula_context)._value(annotation, node)
        except UserError:
            return _FAILED

    def _convert(self, annotation: Any, node: Node) -> Any:
        if annotation is FontFile:
            return find_font(str(text_of(node)), node.place)
        if annotation is Formula and isinstance(node, MapNode) and "cases" in node:
            return self._cases(node)
        if annotation is Picture or annotation is Background:
            return annotation(str(text_of(node)), node.place, is_lazy=True)
        if annotation is TextTemplate or annotation is Loop or annotation is Formula or annotation is PictureName:
            source = _list_formula(node) if annotation is Formula and isinstance(node, ListNode) else str(text_of(node))
            work = 0 if annotation is TextTemplate else _WORK_PER_FORMULA + _WORK_PER_FORMULA_LETTER * len(source)
            charge_for_parsing(self.work_budget, source, node.place, work)
            return annotation(source, node.place, self.formula_context)
        origin = get_origin(annotation)
        if origin is None and issubclass(annotation, Model):
            return self._model(annotation, node)
        if origin is None:
            return self._simple_value(annotation, node)
        if origin is tuple:
            items = [self._value(get_args(annotation)[0], item) for item in as_items(node)]
            return tuple(item for item in items if item is not _FAILED)
        if origin is dict:
            return self._dict(node, *get_args(annotation))
        if origin is Literal:
            if (word := without_break_hints(text_of(node)).lower()) not in get_args(annotation):
                raise Fault(f"{quote(node)} is not one of the choices here.", suggest(word, get_args(annotation)))
            return word
        if origin is Annotated:
            number_type, (low, high) = get_args(annotation)
            if not low <= (number := self._convert(number_type, node)) <= high:
                raise Fault(f"{node} is out of range.", f"Use {low} to {high}.")
            return number
        return self._one_of(alternatives(annotation), node)

    def _dict(self, node: Node, key_annotation: Any, value_annotation: Any) -> dict[Any, Any]:
        if key_annotation is PaperName and isinstance(node, Scalar) and node:  # one value for every paper
            node = as_node({ANY_PAPER: node}, node.place)
        pairs = [
            (self._value(key_annotation, key), self._value(value_annotation, child))  # type: ignore[arg-type]
            for key, child in _as_mapping(node).items()
        ]
        return {key: value for key, value in pairs if key is not _FAILED and value is not _FAILED}

    def _cases(self, node: MapNode) -> Any:
        """Returns a formula that is written as a list of `cases`."""
        case_nodes, cases = node["cases"], []
        cure = "Write each as `- {when: test, then: value}`, and the last as `- otherwise: value` if you like."
        if len(node) > 1 or not (isinstance(case_nodes, ListNode) and case_nodes):
            raise Fault("`cases` needs a list under it, and no key beside it.", cure)
        if len(case_nodes) > limits.CASES:
            raise Fault(f"There are more than {limits.CASES} cases here.", "Move them into a table.")
        for case in case_nodes:
            keys = set(case) if isinstance(case, MapNode) else set()
            if isinstance(case, MapNode) and keys == {"when", "then"}:
                cases.append((self._value(Formula, case["when"]), self._value(Formula, case["then"])))
            elif isinstance(case, MapNode) and keys == {"otherwise"} and case is case_nodes[-1]:
                cases.append((None, self._value(Formula, case["otherwise"])))
            else:
                self.problems.append(Problem(case.place, "This is not a case.", cure))
        is_whole = len(cases) == len(case_nodes) and not any(part is _FAILED for case in cases for part in case)
        return CasesFormula(cases, node.place) if is_whole else _FAILED

    def _one_of(self, annotations: list[Any], node: Node) -> Any:
        """Returns a node as one type of a union. Of several models, its first key that names a kind decides."""
        if Scalar in annotations and MapNode in annotations:
            return node
        if len(annotations) == 1:
            return None if node == "" else self._convert(annotations[0], node)
        models_by_key = {kind_key(model): model for model in annotations}
        keys_given = _as_mapping(node)
        if kind_keys := [key for key in keys_given if key in models_by_key]:
            model = models_by_key[kind_keys[0]]
            if other_kind := next((key for key in kind_keys if key not in fields(model)), None):
                message = f"{quote(other_kind)} cannot go together with {quote(kind_keys[0])}."
                cure = "Put a dash before it to start a new item. In a hack, `replace: yes` drops the old keys."
                self.problems.append(Problem(other_kind.place, message, cure))  # type: ignore[attr-defined]
                return _FAILED
            return self._model(model, node)
        possible_keys = {key for model in annotations for key in fields(model)}
        if unknown_key := next((key for key in keys_given if key not in possible_keys), ""):
            message = f"{quote(unknown_key)} is not a kind of item that can go here."
            raise Fault(message, suggest(unknown_key, models_by_key))
        cure = f"Add one of: {', '.join(models_by_key)}. To change an inherited one, check its id."
        raise Fault("This does not say what kind of item it is.", cure)

    def _simple_value(self, annotation: type, node: Node) -> Any:
        """Returns a node as a number, a flag, a length, a colour or some kind of text."""
        if annotation is MapNode:
            return _as_mapping(node)
        text = as_ids(text_of(node)) if annotation is Name else text_of(node)
        if annotation is int or annotation is float:
            return number_of(text.removesuffix("%"), annotation)
        if annotation is bool:
            return flag_of(text)
        if annotation is Name and not re.fullmatch(r"[^\W\d]\w{0,60}", text):
            cure = "Use letters, digits and _, a letter first: hit_points, not hit points."
            raise Fault(f"{quote(text)} cannot be used in a formula.", cure)
        if annotation is Length:
            return _length(text)
        if annotation is PaperName and text != ANY_PAPER and text.lower() != "booklet":
            paper_size(text)
        if annotation is Colour or annotation is Ink:
            return _colour(text, may_be_an_ink=annotation is Ink)
        if len(text) > limits.TEXT_LENGTH and type(text) is Scalar:  # a whole file has a limit of its own
            raise Fault(f"This text is over {limits.TEXT_LENGTH:,} characters long.", "Split it up.")
        return text if annotation is Scalar else str(text)

    def _inside_loop(self, loop: Node | None) -> "ModelBuilder":
        """Returns the builder for the keys beside a `for_each`, whose formulas may say the name that it gives."""
        if not isinstance(loop, Scalar):
            return self
        return ModelBuilder(self.problems, self.work_budget, self.formula_context.with_names(*loop.split()[:1]))

    def _model(self, model: type[Model], node: Node) -> Any:
        model_fields, keys_given = fields(model), as_ids(_as_mapping(node))
        builder = self._inside_loop(keys_given.get("for_each"))
        values, meant_keys = {}, set(keys_given)
        for key, child in keys_given.items():
            if key in model_fields:
                child = as_ids(child) if key in _KEYS_THAT_HOLD_IDS else child
                if (value := builder._value(model_fields[key].annotation, child)) is not _FAILED:
                    values[model_fields[key].attribute] = value
                continue
            cure = suggest(key, model_fields)
            self.problems.append(Problem(key.place, f"{quote(key)} is not a key here.", cure))
            # Going on as if it were spelt right keeps all that depends on it from being reported too.
            if (nearest_key := nearest(key, model_fields)) and nearest_key not in meant_keys:
                meant_keys.add(nearest_key)
                if (value := builder._value_unreported(model_fields[nearest_key].annotation, child)) is not _FAILED:
                    values[model_fields[nearest_key].attribute] = value
        missing = [key for key, field in model_fields.items() if field.required and field.attribute not in values]
        for key in missing:
            if key not in meant_keys:
                self.problems.append(Problem(node.place, f"{quote(key)} is missing here.", f"Add a line `{key}: …`."))
        return _FAILED if missing else model(place=node.place, **values)


def _length(text: str) -> Length:
    length = length_of(text)
    if length is None or length > _LONGEST_LENGTH or (length and text.strip()[-1].isdigit()):
        raise Fault(f"{quote(text)} is not a length of up to 3 inches.", "Write it like 3mm or 0.125in.")
    return Length(length)


def _colour(text: str, may_be_an_ink: bool) -> str:
    """Returns a colour as `#rrggbb`, or the name of one of the theme's inks."""
    if may_be_an_ink and text.lower() in _INKS:
        return text.lower()
    if not re.fullmatch(r"#?([0-9a-fA-F]{3}){1,2}", text):
        cure = f"{suggest(text, _INKS)} Or write" if may_be_an_ink else "Write"
        raise Fault(f"{quote(text)} is not a colour.", f'{cure} it like "#7a1f1f", with the quotes.')
    digits = text.lstrip("#")
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


def _list_formula(node: ListNode) -> str:
    """Returns a formula such as `[1, 2]` as text again, since YAML has read it as a list and dropped its quotes."""
    texts = [
        _list_formula(item) if isinstance(item, ListNode) else f"“{item}”" if text_of(item).quoted else str(item)
        for item in node
    ]
    return f"[{', '.join(texts)}]"


def _as_mapping(node: Node) -> MapNode:
    if isinstance(node, MapNode):
        return node
    if node == "":  # a key whose lines are all commented out
        return mapping({}, node.place)
    description = f"the text {quote(node)}" if isinstance(node, Scalar) else "a list"
    cure = "Check the indent and the space after each colon."
    raise Fault(f"`key: value` lines are needed here, not {description}.", cure)
