{{ config(materialized='view') }}
-- The accepted results with their doubts. Of several, the first of cleaned.doubts is shown.
-- An open doubt comes before one that is settled, which stays on record. The rules that flag read this.
with doubts as (
    select
        result_id,
        coalesce(min(position) filter (is_open), min(position)) as position,
        bool_or(doubt = 'suspected_fill') as is_suspected_fill,
        bool_or(doubt = 'suspected_unit_shift') as is_suspected_unit_shift,
        bool_or(is_open) as needs_review
    from cleaned.doubts
    group by result_id
)

select
    results.*,
    names.doubt,
    coalesce(doubts.is_suspected_fill, false) as is_suspected_fill,
    coalesce(doubts.is_suspected_unit_shift, false) as is_suspected_unit_shift,
    doubts.needs_review is not true as is_usable,
    logged.deployment_id,
    logged.reading_number
from cleaned.accepted_results as results
left join doubts using (result_id)
left join (select distinct position, doubt from cleaned.doubts) as names using (position)
left join cleaned.logger_readings as logged using (result_id)
