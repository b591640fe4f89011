"""`segue ask`."""

from dialog.answering.ranking import ranker_for
from dialog.entry import asking
from segue.commands.chat import print_credits
from segue.remote import running_server
from segue.runtime import Runtime
from segue.settings import load_settings


def ask(question: str, as_json: bool) -> None:
    with Runtime(load_settings()) as runtime:
        if server := running_server(runtime):
            asked = asking.Asked(**server.call("POST", "/v1/answer", json={"text": question}))
        else:
            ranker_for(runtime.store.reader, runtime.models).vectors.keep_up(patience=None)
            asked = asking.ask(runtime.conversations, question)
    if as_json:
        print(asked.model_dump_json())
    else:
        print(asked.text)
        print_credits(asked.sources)
