"""The mixtures, table and picture that the user made and is not now using. They stay in the target picker."""

from pushviz.errors import InputError
from pushviz.scenario.changes import set_fields, tied_to_target
from pushviz.scenario.links import fields_in, to_query
from pushviz.scenario.model import Scenario, in_scope
from pushviz.scenario.setting import Scope
from pushviz.scenario.target import is_users_own
from pushviz.scenario.values import UnusedTarget


def with_unused_targets(after: Scenario, before: Scenario) -> Scenario:
    """`after`, with the targets that the user had made in `before` still within reach: the latest of each name."""
    unused = {entry.target: entry for entry in (*before.unused_targets, *after.unused_targets)}
    if is_users_own(before) and (before.target != after.target or not is_users_own(after)):
        made = before.only(set(tied_to_target(before)) - set(in_scope(Scope.POSITION)))
        unused[before.target] = UnusedTarget(target=before.target, settings=to_query(made))
    if is_users_own(after):
        unused.pop(after.target, None)
    entries = tuple(unused.values())
    return after if entries == after.unused_targets else after.changed(unused_targets=entries or None)


def reuse_target(scenario: Scenario, target: str) -> Scenario:
    for entry in scenario.unused_targets:
        if entry.target == target:
            return set_fields(scenario, {"target": target} | fields_in(entry.settings))
    raise InputError("That target is no longer there.")
