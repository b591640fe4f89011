"""A job over a real graph, with a clock that a test can move."""

from tenacity import retry, retry_if_not_result, stop_after_delay, wait_fixed

from graph.records.database import Database
from ingest.job import Job
from ingest.pipeline import Pipeline
from ingest.sources.config import SourcesConfig, SourceSecrets
from language.linking import Linker
from tests.ingest.sources.content import NOW
from tests.servers.services import CLIENT_ID, CLIENT_SECRET

NEWSAPI_KEY = "0123-not-a-real-key"
SECRETS = SourceSecrets(NEWSAPI_KEY, CLIENT_ID, CLIENT_SECRET)


@retry(retry=retry_if_not_result(bool), stop=stop_after_delay(600), wait=wait_fixed(0.2))
def eventually(check):
    return check()


class Crawler:
    def __init__(self, store, models, folder):
        self.store = store
        self.graph = store.reader
        self.folder = folder
        self.database = Database(folder)
        self.pipeline = Pipeline(
            store, self.database, Linker(store.reader, folder / "index"), models, workers=0
        )
        self.now = NOW

    def job(self, secrets=SECRETS, **settings):
        config = SourcesConfig(**{"pace_seconds": 0} | settings)
        parts = (self.pipeline, self.store, self.database)
        return Job(*parts, config, secrets, self.folder, clock=lambda: self.now)

    def run(self, **settings):
        """The report of the only source."""
        run = self.job(**settings).run()
        assert run.error is None
        (report,) = run.sources
        return report

    def posts(self, report):
        """What the source has in the graph, by title or else by text."""
        posts = map(self.graph.post, self.graph.post_ids_from(report.name))
        return {post.title or self.text(post): post for post in posts}

    def text(self, post):
        return " ".join(sentence.quote for sentence in self.graph.sentences(post.id))
