-- One row is something that the draft's lists rest on. A row that changes or goes outdates the
-- draft. Of those that are `is_never_added`, a new one does instead.
with in_lists as (
    select placed.tournament_id from working.tournaments as placed
    inner join working.run as run on placed.list_id <= run.rated_through
    union
    select tournament_id from sealed.penalties
),

changing as (
    select
        'member ' || members.member_code as what,
        hash(
            members.name_words, members.birth_date, members.fide_id, members.is_licensed,
            members.member_from
        ) as content
    from staging.stg_members as members
    union all
    select
        'a foreign rating of ' || rating_holder as what,
        hash(source, valid_from, rating) as content
    from staging.stg_foreign_ratings
    union all
    select
        'decision ' || decision_id as what,
        hash(decided_on, action, member_code, tournament_id, value, revoked_by) as content
    from staging.stg_decisions
    union all
    select
        'tournament ' || announced.tournament_id as what,
        hash(announced::varchar, rulings::varchar) as content  -- noqa: RF02
    from staging.stg_tournaments as announced
    semi join in_lists on announced.tournament_id = in_lists.tournament_id
    left join staging.stg_rulings as rulings on announced.tournament_id = rulings.tournament_id
    union all
    select
        'the results of ' || reports.tournament_id as what,
        hash(if(announced.rated_by = 'round', null, reports.games)) as content
    from staging.stg_reports as reports
    semi join in_lists on reports.tournament_id = in_lists.tournament_id
    semi join working.current_reports as current_reports
        on reports.report_id = current_reports.report_id
    inner join staging.stg_tournaments as announced
        on reports.tournament_id = announced.tournament_id
    anti join eligibility.holds as holds on reports.tournament_id = holds.tournament_id
),

complete as (
    select
        'the opening list' as what,
        hash(list_id, file_id, line) as content
    from staging.stg_opening
    union all
    -- Results that correct others, or earlier ones that stand again. The same may come anew.
    select
        'the results of ' || reports.tournament_id as what,
        hash(reports.report_id) as content
    from staging.stg_reports as reports
    semi join in_lists on reports.tournament_id = in_lists.tournament_id
    inner join working.report_verdicts as verdicts on reports.report_id = verdicts.report_id
    cross join working.run as run
    where
        verdicts.is_correction
        or reports.load_id <= run.loaded_through
        and reports.report_id in (
            select current_reports.report_id from working.current_reports as current_reports
        )
    union all
    -- Art. 8.2: the results have come, and the draft deducts for them.
    select
        'the results of ' || reports.tournament_id as what,
        0 as content
    from staging.stg_reports as reports
    semi join sealed.penalties as penalties
        on
            reports.tournament_id = penalties.tournament_id
            and penalties.list_id > (select run.published_through from working.run as run)
    union all
    -- A list's files cannot be changed once they name a member.
    select
        'decision ' || decision_id as what,
        0 as content
    from staging.stg_decisions
    where action in ('suppress', 'withdraw')
    union all
    select
        'what review item ' || item_id || ' is about' as what,
        0 as content
    from working.second_thoughts
    where stops_list
)

select
    *,
    false as is_never_added
from changing
union all
select
    *,
    true as is_never_added
from complete
