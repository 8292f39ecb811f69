-- The results that are refused, each with one reason. Being set aside comes first, then an unknown parameter,
-- then a fault of the row, then a fault of the value. A corrected value must be in range like any other.
with reviewed as (
    select
        row_key,
        reading_key,
        case
            when reviewed.decision = 'reject' then 'rejected_by_review'
            when reviewed.value not between parameters.min_value and parameters.max_value then 'out_of_range'
        end as reason
    from cleaned.reviewed_results as reviewed
    inner join cleaned.readings as readings using (reading_key)
    inner join seeds.known_parameters as parameters using (parameter_id)
    where reviewed.is_applied
),

bad_rows as (
    select row_key, reason, reasons.is_set_aside
    from cleaned.samples
    inner join seeds.reject_reasons as reasons using (reason)
),

bad_readings as (
    select reading_key, reason from cleaned.readings where reason is not null
)

select
    row_key,
    reading_key,
    case
        when bad_readings.reason in ('unknown_parameter', 'ignored_parameter') and bad_rows.is_set_aside is not true
            then bad_readings.reason
        else coalesce(bad_rows.reason, bad_readings.reason)
    end as reason
from cleaned.results
left join bad_rows using (row_key)
left join bad_readings using (reading_key)
anti join reviewed using (row_key, reading_key)
where bad_rows.reason is not null or bad_readings.reason is not null
union all
select row_key, reading_key, reason
from reviewed
where reason is not null
