{{ config(materialized='view') }}

-- What awaits review, each with a suggested decision and the evidence for it.
with unreviewed as not materialized (
    select * from trusted.measurements where review_decision is null
),

-- A result is listed for its first doubt. If it has none, it is listed for each flag.
findings as (
    select
        case when code = 'suspected_unit_shift' then 1 when verdict = 'doubt' then 2 else 3 end as priority,
        replace(code, '_', ' ') as kind,
        case when code = 'suspected_unit_shift' then 'correct' else 'accept' end as decision,
        location_id,
        parameter_id,
        sample_date as from_date,
        sample_date as to_date,
        value,
        case when code = 'suspected_unit_shift' then 1 / {{ var('unit_shift_factor') }} end as factor,
        coalesce(min(explanation), kind) as reason,
        null::varchar as source_file,
        count(*) as results
    from unreviewed
    inner join trusted.findings using (result_id)
    where code <> 'suspected_fill' and (code = doubt or doubt is null)
    group by code, verdict, location_id, parameter_id, sample_date, value
),

fills as (
    select
        4 as priority,
        'suspected fill' as kind,
        'reject' as decision,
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

gaps as (
    select
        5 as priority,
        'small gap' as kind,
        'fill_gap' as decision,
        location_id,
        parameter_id,
        min(month_date) as from_date,
        max(month_date) as to_date,
        printf('Small gap between %g and %g', value_before, value_after) || case when has_outlier_end then ' (an outlier)' else '' end as reason,
        0 as results
    from reports.gap_candidates as candidates
    anti join reports.gap_estimates using (location_id, parameter_id, month_date)
    where proposed_value is not null
    group by location_id, parameter_id, candidates.from_date, value_before, value_after, has_outlier_end
),

items as (
    select * from findings
    union all by name
    select * from fills
    union all by name
    select * from gaps
)

select items.*, locations.location, parameters.parameter_code
from items
inner join trusted.locations using (location_id)
inner join trusted.parameters using (parameter_id)
