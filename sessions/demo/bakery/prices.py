PRICES = {"rye": 450, "spelt": 520}


def total(order):
    # TODO: a discount for a dozen
    return sum(PRICES[bread] for bread in order)
