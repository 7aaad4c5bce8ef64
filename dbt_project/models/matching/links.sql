select
    decisions.tournament_id,
    {{ name_words('decisions.value') }} as name_words,
    arg_max(decisions.member_code, decisions.precedence) as member_code,
    arg_max(decisions.decision_id, decisions.precedence) as decision_id,
    arg_max_null(members.birth_year, decisions.precedence) as birth_year,
    arg_max_null(members.fide_id, decisions.precedence) as fide_id
from {{ ref('stg_decisions') }} as decisions
inner join {{ ref('stg_members') }} as members on decisions.member_code = members.member_code
where decisions.action = 'link' and decisions.revoked_by is null
group by all
