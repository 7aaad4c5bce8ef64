select
    tournaments.tournament_id,
    tournaments.member_code
from {{ source('working', 'pending') }} as pending
inner join {{ ref('stg_tournaments') }} as tournaments
    on pending.tournament_id = tournaments.tournament_id
cross join {{ source('period', 'rulebook') }} as rulebook
cross join {{ source('working', 'run') }} as run
-- Art. 8.2: no results file came, not even one that was refused or is withdrawn.
anti join {{ ref('stg_claimed_reports') }} as reports
    on tournaments.tournament_id = reports.tournament_id
anti join {{ source('sealed', 'penalties') }} as penalties
    on tournaments.tournament_id = penalties.tournament_id
where
    tournaments.kind = 'foreign'
    and pending.due_list_id between run.first_rated_list_id and rulebook.list_id
    -- Art. 6.4: the week for reporting is over.
    and run.today > tournaments.end_date + rulebook.reporting_days
