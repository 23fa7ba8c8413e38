from annotation.agreement import agreement_report
from annotation.networks import load_network
from exchange.sample import create_sample
from workspace.models import Project


def test_the_sample_fills_every_page_and_says_what_it_is(owner, finish, visit):
    collection = create_sample(user=owner.user)
    member = collection.project.members.get()
    assert finish(collection.jobs.get()).state == "done"

    networks = collection.networks.all()
    assert [each.kind for each in networks] == ["gold", "label-set", "label-set", "run"]
    assert all(load_network(each).links and not each.author for each in networks)
    assert 0 < agreement_report(member, collection).fleiss.kappa < 1
    pages = [
        collection.get_absolute_url() + tab for tab in ("", "articles/", "agreement/", "compare/")
    ]
    for page in pages + [each.get_absolute_url() for each in networks]:
        text = visit(member).get(page).text
        assert "Fictional articles, model-labelled" in text
        assert 'class="empty"' not in text


def test_the_samples_study_is_ready_to_take_and_has_no_results(owner, client):
    study = create_sample(user=owner.user).project.studies.get()
    assert "I agree" in client.get(study.link).text
    assert not study.participants.exists()
    assert study.parts.get().conditions.count() == 5


def test_only_the_samples_own_articles_are_called_fiction(owner, collection, visit):
    Project.objects.update(is_sample=True)
    assert "Fictional" not in visit(owner).get(collection.get_absolute_url()).text
