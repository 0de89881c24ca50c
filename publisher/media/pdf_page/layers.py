"""Works out which of a PDF's layers (its optional content) are hidden when it is opened."""

from typing import Any

from publisher.media.pdf_page.streams import StreamReader, as_list, entry


class Layers:
    """This class holds the default visibility of one file's layers."""

    def __init__(self, catalog: Any, streams: StreamReader) -> None:
        self.streams = streams
        properties = entry(catalog, "/OCProperties")
        default = entry(properties, "/D")
        off = as_list(entry(default, "/OFF"))
        if entry(default, "/BaseState") == "/OFF":
            off += as_list(entry(properties, "/OCGs"))
        # pypdf reads each object once, so a layer is known by its identity.
        self._off = set(map(id, off)) - set(map(id, as_list(entry(default, "/ON"))))
        automatic = [rule for rule in as_list(entry(default, "/AS")) if entry(rule, "/Event") == "/View"]
        self._automatic = {id(layer) for rule in automatic for layer in as_list(entry(rule, "/OCGs"))}
        self.has_conditional = False  # whether the page uses a layer that may differ in other viewers, or on paper

    def is_hidden(self, layer: Any) -> bool:
        """Says whether content is hidden, given the layer or the combination of layers that it belongs to."""
        if entry(layer, "/Type") != "/OCMD":
            return self._is_off(layer)
        if expression := entry(layer, "/VE"):
            return not self._evaluate(expression)
        are_on = [self._evaluate(member) for member in as_list(entry(layer, "/OCGs"))]
        policies = {"/AllOn": all(are_on), "/AnyOff": not all(are_on), "/AllOff": not any(are_on)}
        return bool(are_on) and not policies.get(entry(layer, "/P"), any(are_on))

    def _is_off(self, layer: Any) -> bool:
        """Says whether one layer is off. Its usage may overrule the file's list; where viewers differ, it is off."""
        usage, is_listed_off = entry(layer, "/Usage"), id(layer) in self._off
        on_screen = entry(entry(usage, "/View"), "/ViewState")
        is_automatic = on_screen is not None and id(layer) in self._automatic
        is_off = on_screen == "/OFF" or (is_listed_off and not is_automatic)
        states = {on_screen, entry(entry(usage, "/Print"), "/PrintState")} - {None}
        if not is_automatic:
            states.add("/OFF" if is_listed_off else "/ON")
        depends_on_the_reader = any(entry(usage, key) is not None for key in ("/Zoom", "/Language", "/User"))
        self.has_conditional |= len(states) > 1 or depends_on_the_reader
        return is_off

    def _evaluate(self, expression: Any) -> bool:
        """Says whether a visibility expression, or a single layer, is on."""
        self.streams.spend(1)
        if not isinstance(expression, list):
            return not self._is_off(expression)
        operator, *operands = as_list(expression)
        results = [self._evaluate(operand) for operand in operands]
        return {"/And": all(results), "/Or": any(results)}.get(operator, not any(results))
