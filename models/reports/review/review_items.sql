{{ config(materialized='view') }}
-- What awaits review, each with a suggested decision and the evidence for it.
with unreviewed as (
    select
        result_id, location_id, parameter_id, sample_date, sample_time, measurements.depth_m,
        readings.value, readings.source_file, doubt, is_suspected_fill
    from trusted.measurements as measurements
    semi join trusted.findings using (result_id)
    inner join trusted.readings as readings using (reading_id)
    where deployment_id is null and (review_decision is null or review_decision = 'drift')
),

-- A result is listed for its first doubt. If it has none, it is listed for each flag.
findings as (
    select
        code,
        verdict,
        location_id,
        parameter_id,
        sample_date as from_date,
        sample_date as to_date,
        sample_time as from_time,
        sample_time as to_time,
        depth_m,
        value,
        -- Of two files that disagree, the reviewer accepts one.
        case when code = 'conflicting_values' then source_file end as source_file,
        min(explanation) as reason,
        count(*) as results
    from unreviewed
    inner join trusted.findings using (result_id)
    where code <> 'suspected_fill' and (code = doubt or doubt is null)
    group by all
),

episodes as (
    select
        * exclude (location, parameter_code, doubt, explanation, from_at, to_at),
        doubt as code,
        from_at::date as from_date,
        to_at::date as to_date,
        from_at::time as from_time,
        to_at::time as to_time,
        explanation as reason
    from reports.logger_episodes
),

fills as (
    select
        'suspected_fill' as code,
        location_id,
        parameter_id,
        min(sample_date) as from_date,
        max(sample_date) as to_date,
        value,
        'Suspected fill: this value stands in ' || count(*) || ' of the results here' as reason,
        count(*) as results
    from unreviewed
    where is_suspected_fill
    group by location_id, parameter_id, value
),

-- Unless a series is sampled nearly every month, its gaps are only the sampling plan.
gaps as (
    select
        'small_gap' as code,
        location_id,
        parameter_id,
        min(month_date) as from_date,
        max(month_date) as to_date,
        printf('Small gap between %g and %g', value_before, value_after)
            || case when has_outlier_end then ' (an outlier)' else '' end as reason,
        0 as results
    from reports.gap_candidates as candidates
    inner join reports.coverage using (location_id, parameter_id)
    anti join reports.gap_estimates using (location_id, parameter_id, month_date)
    where proposed_value is not null and months_with_results >= {{ var('min_monthly_share') }} * months_spanned
    group by location_id, parameter_id, candidates.from_date, value_before, value_after, has_outlier_end
),

items as (
    select * from findings
    union all by name
    select * from episodes
    union all by name
    select * from fills
    union all by name
    select * from gaps
)

select
    coalesce(suggested.priority, case when verdict = 'flag' then 3 else 2 end) as priority,
    replace(code, '_', ' ') as kind,
    coalesce(suggested.decision, case when verdict = 'flag' then 'accept' else 'reject' end) as decision,
    locations.location,
    parameters.parameter_code,
    items.* exclude (code, verdict, reason),
    case when suggested.decision = 'correct' then 1 / {{ var('unit_shift_factor') }} end as factor,
    coalesce(items.reason, kind) as reason
from items
inner join trusted.locations as locations using (location_id)
left join trusted.parameters as parameters using (parameter_id)
left join seeds.suggested_decisions as suggested using (code)
