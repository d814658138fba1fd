"""Blackjack's table rules as command-line options."""

from collections.abc import Callable

import click

from webapp.rules.blackjack.table_rules import TABLE_RULES, Rules


def rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command an option for each table rule. One that is not given arrives as None."""
    standard = Rules().as_text()
    for rule in reversed(TABLE_RULES.values()):
        flag = rule.name.replace("_", "-")
        about = f"{rule.hint}  [default: {standard[rule.name]}]".strip()
        if rule.is_flag:
            option = click.option(f"--{flag}/--no-{flag}", default=None, help=about)
        else:
            is_number = all(choice.isdigit() for choice in rule.choices)
            metavar = "N" if is_number else "|".join(rule.choices)
            option = click.option(f"--{flag}", metavar=metavar, help=about)
        command = option(command)
    return command
