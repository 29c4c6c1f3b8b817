"""The next thing to do in a game, from what the player can see."""

from judge.mines.analysis import analyse
from judge.mines.game import Game


def hint_for(game: Game) -> tuple[int | None, str]:
    """The cell that it is about, and what to say."""
    if not game.board:
        return None, "The first click is always safe."
    if game.status != "playing":
        return None, "The game is over."
    analysis, mention = analyse(game.position), game.field.mention
    for each in analysis.findings:  # first, since the player reasons from their flags
        if game.flags >> each.cell & 1 and not each.is_mine:
            return each.cell, f"Wrong flag: take it off {mention(each.cell)}, which is safe. {each.reason}"
    # In the order in which they were found, so that each reason rests on what the player already has.
    for each in analysis.findings:
        if not game.flags >> each.cell & 1:
            return each.cell, f"{'A mine' if each.is_mine else 'Safe'}: {mention(each.cell)}. {each.reason}"
    if analysis.guess is None or not analysis.probabilities:
        return None, "This position is too hard to count."
    guess, chance = analysis.guess, analysis.probabilities[analysis.guess]
    text = f"Nothing is sure. The safest guess is {mention(guess)}, a mine with chance {chance:.0%}."
    return guess, f"{text} Take your flag off it first." if game.flags >> guess & 1 else text
