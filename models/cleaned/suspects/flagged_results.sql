{{ config(materialized='view') }}
-- The accepted results with their suspect flags. A review decision makes a suspect value usable, and leaves its flag set.
select
    accepted.*,
    fills.value is not null and accepted.censor is null as is_suspected_fill,
    coalesce(
        accepted.censor is null and fills.value is null
        and accepted.original_value between shifts.lowest_shifted and shifts.highest_shifted,
        false
    ) as is_suspected_unit_shift,
    accepted.review_decision is not null
        or not (is_suspected_unit_shift or is_suspected_fill and {{ var('exclude_suspected_fills') | literal }}) as is_usable
from cleaned.accepted_results as accepted
left join cleaned.suspected_fills as fills
    on accepted.file_id = fills.file_id and accepted.parameter_id = fills.parameter_id and accepted.original_value = fills.value
left join cleaned.unit_shift_ranges as shifts
    on accepted.location_id = shifts.location_id and accepted.parameter_id = shifts.parameter_id
