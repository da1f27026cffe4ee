from celery import shared_task

from league.backup.shelf import take_if_due


@shared_task
def back_up_if_due() -> None:
    take_if_due()
