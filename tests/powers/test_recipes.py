"""The manual's recipes are the wizard's classic powers."""

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import open_campaign
from gmtool.cli.wizard.recipes import RECIPES
from tests.test_docs import DOCS, shown_commands


def test_the_manual_builds_each_classic_power_and_no_other(empty):
    empty("create Dynamo")
    for words, _ in shown_commands(DOCS / "powers.md"):
        if words[1:3] == ["power", "dynamo"]:
            empty(words[1:])
    with open_campaign(Context(str(empty.root))) as campaign:
        dynamo = campaign.get("dynamo")
    assert list(dynamo.powers) == [recipe.made_for(dynamo, str) for recipe in RECIPES]
