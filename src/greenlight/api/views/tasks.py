"""What stands beside a conversation: its tasks with their briefs and plans, and what its chat has used."""

from datetime import datetime

from pydantic import Field

from greenlight.api.views.nodes import View
from greenlight.core.transaction import Db
from greenlight.creation import brief, plans, tasks
from greenlight.creation.brief import Entry
from greenlight.creation.conversations import Conversation, Task, TaskStatus
from greenlight.creation.plans import Progress, Step
from greenlight.ledger import chat
from greenlight.ledger.chat import ChatUsage


class RevisionView(View):
    number: int
    steps: list[Step]
    reason: str
    created_at: datetime


class TaskView(View):
    id: str
    title: str
    status: TaskStatus
    parent_id: str | None = Field(description="The task that it follows up.")
    brief: list[Entry]
    plan: list[Progress]
    revisions: list[RevisionView]


class DossierView(View):
    tasks: list[TaskView] = Field(description="The last is the current one.")
    chat: ChatUsage


def dossier_view(db: Db, conversation_id: str) -> DossierView:
    found = tasks.of_conversation(db, db.require(Conversation, conversation_id).id)
    return DossierView(tasks=[_task_view(db, task) for task in found], chat=chat.in_total(db, conversation_id))


def _task_view(db: Db, task: Task) -> TaskView:
    return TaskView(
        id=task.id,
        title=tasks.title(db, task),
        status=task.status,
        parent_id=task.parent_id,
        brief=brief.entries(db, task),
        plan=plans.progress(db, task),
        revisions=[RevisionView.model_validate(each) for each in plans.revisions(db, task)],
    )
