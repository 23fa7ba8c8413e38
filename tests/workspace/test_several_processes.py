"""Two web processes on one database, with requests that arrive at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tools.live_site import PASSWORD, PATIENCE_SECONDS, LiveSite, Visitor
from workspace.throttles import PASSWORDS


def at_once(forms):
    """Send each (site, path, form), and give the statuses in order of size."""
    ready = Barrier(len(forms))

    def send(site, path, form):
        session = Visitor(site).session
        assert session.get(site.url + path).status_code == 200
        form = form | {"csrfmiddlewaretoken": session.cookies["incidentweave_csrf"]}
        ready.wait(PATIENCE_SECONDS)
        return session.post(site.url + path, form, allow_redirects=False).status_code

    with ThreadPoolExecutor(len(forms)) as pool:
        return sorted(pool.map(send, *zip(*forms, strict=True)))


def test_they_make_one_first_account_and_share_one_count_of_attempts(site, tmp_path):
    with LiveSite(tmp_path / "second", **site.settings) as second:
        sites, passwords = [site, second], {"password1": PASSWORD, "password2": PASSWORD}
        joining = [
            (each, each.set_up_link.removeprefix(each.url), {"username": f"ana{n}", **passwords})
            for n, each in enumerate(sites)
        ]
        assert site.set_up_link.split("/")[-2] != second.set_up_link.split("/")[-2]
        assert at_once(joining) == [302, 404]

        guess = {"username": "ana0", "password": "wrong"}
        statuses = at_once([(each, "/sign-in/", guess) for each in sites] * 8)
        assert statuses == [200] * PASSWORDS.most + [429] * (16 - PASSWORDS.most)
