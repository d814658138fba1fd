from webapp.rules.bridge import read_pbn

DEAL = "N:AKQ2.J93.T8.7654 J93.T8.7654.AKQ2 T8.7654.AKQ2.J93 7654.AKQ2.J93.T8"
HAND = "N:AKQ2.J93.T8.7654 - - -"


def game(number=1, deal=DEAL, more=""):
    return f'[Board "{number}"]\n[Dealer "N"]\n[Vulnerable "None"]\n[Deal "{deal}"]\n{more}\n'


def only(text):
    reading = read_pbn(text)
    assert reading.problems == ()
    (board,) = reading.boards
    return board
