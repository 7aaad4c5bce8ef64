{{ config(materialized='stored') }}

select reports.* from {{ ref('stg_claimed_reports') }} as reports
anti join {{ ref('stg_withdrawn_reports') }} as withdrawn on reports.report_id = withdrawn.report_id
