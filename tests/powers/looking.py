"""Reading results in the tests of powers."""

HIT, MISS = "total:9", "total:-9"


def power(gm, name, which):
    return next(one for one in gm(["show", name])["powers"] if one["name"] == which)


def effects(gm, name):
    return [effect["name"] for effect in gm(["effect", name])["effects"]]


def terms(roll):
    return {term["label"]: term["value"] for term in roll["terms"] if term["kind"] != "dice"}


def pairs(result):
    return sorted((blow["attacker"], blow["defender"]) for blow in result["blows"])


def blow(gm, line):
    return gm(f"attack {line}")["blows"][0]


def by(result, attacker):
    return next(one for one in result["blows"] if one["attacker"] == attacker)
