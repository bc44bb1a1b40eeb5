from ratings_site.operations.start_up import prepare_web_process

prepare_web_process()

from ratings_site.operations.web_handler import WholeRequestHandler  # noqa: E402  (it needs Django set up)

application = WholeRequestHandler()
