"""Every address, and who may use it. A view that takes an id also checks whose it is."""

from django.contrib.auth.decorators import login_not_required as anyone
from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.i18n import set_language

from ratingcore.web import guards
from ratingcore.web.guards import only
from ratingcore.web.models import MEMBER, OFFICE, ORGANISER
from ratingcore.web.views import (
    accounts,
    announcements,
    appeals,
    decisions,
    downloads,
    draft,
    login,
    results,
    tournaments,
)

everyone = only(ORGANISER, MEMBER, OFFICE)
organisers = only(ORGANISER, OFFICE)
members = only(MEMBER)
appellants = only(MEMBER, OFFICE)
office = only(OFFICE)

urlpatterns = [
    path("login/", anyone(login.login), name="login"),
    path("welcome/<uidb64>/<token>/", anyone(login.SetPassword.as_view()), name="set_password"),
    path("language/", anyone(set_language), name="language"),
    path("office.css", anyone(login.style), name="style"),
    path("office.js", anyone(login.script), name="script"),
    path("", everyone(login.start), name="start"),
    path("logout/", everyone(LogoutView.as_view()), name="logout"),
    path("password/", everyone(login.ChangePassword.as_view()), name="password"),
    path("tournaments/", everyone(tournaments.all_of_mine), name="tournaments"),
    path("tournament/", everyone(tournaments.tournament), name="tournament"),
    path("tournament/change/", everyone(announcements.change), name="change"),
    path("tournament/cancel/", everyone(announcements.cancel), name="cancel"),
    path("tournament/results/", everyone(results.upload), name="send"),
    path("verdict/<uuid:key>/", everyone(results.verdict), name="verdict"),
    path("receipts/<receipt_id>/", everyone(tournaments.receipt), name="receipt"),
    path("announce/", organisers(announcements.announce), name="announce"),
    path("announce/file/", organisers(announcements.from_file), name="from_file"),
    path("tournament/sanction/", organisers(tournaments.sanction), name="sanction"),
    path("members/", organisers(tournaments.members), name="members"),
    path("announce/abroad/", members(announcements.announce_trip), name="announce_trip"),
    path("appeals/new/", members(appeals.file_appeal), name="file_appeal"),
    path("appeals/", appellants(appeals.all_of_mine), name="appeals"),
    path("appeal/", appellants(appeals.appeal), name="appeal"),
    path("worklist/", office(decisions.show_worklist), name="worklist"),
    path("worklist/refresh/", office(decisions.refresh), name="refresh"),
    path("worklist/doubts/", office(decisions.settle_doubts), name="settle_doubts"),
    path("worklist/adopt/", office(announcements.adopt), name="adopt"),
    path("worklist/decline/<receipt_id>/", office(decisions.decline), name="decline"),
    path("decisions/", office(decisions.decisions), name="decisions"),
    path("decisions/<action>/", office(decisions.decide), name="decide"),
    path("tables/", office(decisions.upload_table), name="upload_table"),
    path("effect/<uuid:key>/", office(decisions.effect), name="effect"),
    path("draft/", office(draft.draft), name="draft"),
    path("draft/make/", office(draft.make_draft), name="make_draft"),
    path("draft/discard/", office(draft.discard), name="discard"),
    path("draft/report/", office(draft.run_report), name="run_report"),
    path("explain/", office(draft.explain), name="explain"),
    path("downloads/", office(downloads.downloads), name="downloads"),
    path("downloads/list/", office(downloads.download), name="download"),
    path("downloads/fide/", office(downloads.ask_for_fide_reports), name="ask_for_fide_reports"),
    path("downloads/fide/<uuid:key>/", office(downloads.fide_reports), name="fide_reports"),
    path("log/", office(downloads.log), name="log"),
    path("accounts/", office(accounts.accounts), name="accounts"),
    path("accounts/<int:number>/", office(accounts.change_account), name="change_account"),
    path("accounts/<int:number>/edit/", office(accounts.edit_account), name="edit_account"),
]

handler400, handler403 = guards.bad_request, guards.forbidden
handler404, handler500 = guards.not_found, guards.server_error
