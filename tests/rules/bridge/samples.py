DEAL = "N:AKQ2.J93.T8.7654 J93.T8.7654.AKQ2 T8.7654.AKQ2.J93 7654.AKQ2.J93.T8"
HAND = "N:AKQ2.J93.T8.7654 - - -"


def game(number=1, deal=DEAL, more=""):
    return f'[Board "{number}"]\n[Dealer "N"]\n[Vulnerable "None"]\n[Deal "{deal}"]\n{more}\n'
