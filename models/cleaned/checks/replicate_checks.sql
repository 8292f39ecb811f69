-- A pair passes by its relative percent difference or, close to the reporting limit, by its plain difference.
-- A < or > is taken at its limit, and agrees with any value on its own side of that.
with pairs as (
    select
        *,
        coalesce(value, case when censor = '<' then reporting_limit end) as one,
        coalesce(reference_value, sample_value, case when sample_censor = '<' then reporting_limit end) as other,
        case when reference_value is null then sample_censor end as other_censor,
        case when sample_kind = 'lab_duplicate' then max_lab_rpd else max_field_rpd end as max_rpd
    from cleaned.control_results
    where sample_kind in ('sample', 'field_replicate', 'lab_duplicate')
        -- The first of several replicates is checked through the others.
        and (sample_kind = 'sample' or sample_result_id is not null or result_id not in (
            select sample_result_id from cleaned.control_results where sample_result_id is not null
        ))
),

differences as (
    select
        *,
        case
            when censor = other_censor then 0
            when one <= other and (other_censor = '<' or censor = '>') then 0
            when one >= other and (other_censor = '>' or censor = '<') then 0
            else without_float_error(abs(one - other), one)
        end as difference,
        case when difference = 0 then 0 else round(100 * difference / ((abs(one) + abs(other)) / 2), 9) end as rpd,
        greatest(max_difference, case
            when least(one, other) < {{ var('near_limit_multiple') }} * reporting_limit then reporting_limit
        end) as allowed_difference
    from pairs
)

select
    result_id,
    'replicate' as check_kind,
    rpd as value,
    max_rpd as upper_limit,
    difference,
    allowed_difference,
    greatest(rpd <= max_rpd, difference <= allowed_difference) as has_passed,
    coalesce(
        printf('%s%g and %s%g differ by %.0f%%', concat(other_censor), other, concat(censor), one, rpd),
        case when difference = 0 then 'Neither was detected' else 'There is no second value to compare it with' end
    ) as explanation
from differences
