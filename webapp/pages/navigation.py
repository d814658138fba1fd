"""The site's links, in groups. The menu and the lobby are both drawn from this list."""

from dataclasses import dataclass


@dataclass(frozen=True)
class NavLink:
    """A link to a page. The lobby adds its `summary`, and its `cards` as a picture."""

    endpoint: str
    label: str
    summary: str
    cards: str


@dataclass(frozen=True)
class Section:
    """A group of links. `name` is its anchor in the lobby."""

    name: str
    title: str
    links: tuple[NavLink, ...]


# fmt: off
SECTIONS = (
    Section("play", "Play", (
        NavLink("blackjack.table", "Blackjack",
                "The full game, by your rules, with an exact coach.", "AS KH"),
        NavLink("hilo.index", "Hi-Lo",
                "Higher or lower? Five right in a row wins.", "4C JD"),
        NavLink("gofish.index", "Go Fish",
                "Collect books against computer players who never peek.", "7C 7D 7H 7S"),
    )),
    Section("friends", "Play with friends", (
        NavLink("rooms.index", "Rooms",
                "Send a link, and sit at one table.", "KS QH JC"),
    )),
    Section("learn", "Learn blackjack", (
        NavLink("blackjack.course", "Course",
                "From your first hand to counting a shoe, in short steps.", "5H KS"),
        NavLink("blackjack.train", "Trainer",
                "Drill strategy and counting until you make no mistakes.", "8C 8D"),
        NavLink("blackjack.chart", "Strategy chart",
                "The best move and the house edge, for any rules.", "AH 7C"),
        NavLink("blackjack.odds", "Odds calculator",
                "The exact value of every move, for any hand.", "TS 6H"),
        NavLink("blackjack.report", "Report card",
                "Your grades, and what was luck and what was not.", "AC AD"),
        NavLink("blackjack.history", "History",
                "Your last rounds, and what each mistake cost.", "9C 7D"),
    )),
    Section("count", "Count cards", (
        NavLink("blackjack.indices", "Index plays",
                "When the count changes the best move, for any table and system.", "TD 6C"),
        NavLink("blackjack.bets", "Bets and risk",
                "What a bet ramp wins, how far it swings, and the risk of ruin.", "5S TH AD"),
    )),
    Section("deal", "Deal cards", (
        NavLink("bridge.index", "Bridge deals",
                "Practice boards for any lesson, to send to a class or print.", "AS KS QS"),
        NavLink("bridge.open", "Open a deal file",
                "See the boards of a PBN or LIN file, a BBO link or a hand.", "JH TH 9H"),
        NavLink("hand.index", "Sorted hands",
                "Deal a hand and watch it sort itself, card by card.", "3H 9H QH"),
        NavLink("table.index", "One card each",
                "Name your friends and deal each of them a card.", "QS 4D"),
    )),
    Section("check", "Check fairness", (
        NavLink("verify.index", "Verify a shuffle",
                "See that the cards were fixed before you played, and not after.", "7D 7S"),
        NavLink("lab.index", "Shuffle lab",
                "See why one shuffle is fair, and another only looks it.", "3C AD 2S"),
    )),
)
# fmt: on
