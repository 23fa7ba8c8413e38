def fill(fixture):
    return fixture("owner")
