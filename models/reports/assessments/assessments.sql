-- The verdict for each place, objective and period.
with verdicts as (
    select * from reports.result_verdicts
    union all by name
    select * from reports.statistic_verdicts
)

select
    location_id,
    locations.location,
    objectives.parameter_id,
    objectives.parameter_code,
    objectives.standard,
    objectives.objective,
    objectives.statistic,
    objectives.period,
    from_date,
    to_date,
    case when results < objectives.min_results then 'not enough data' else verdict end as outcome,
    case when value_low = value_high then tidy_number(value_low) end as value,
    tidy_number(value_low) as value_low,
    tidy_number(finite(value_high)) as value_high,
    coalesce(objectives.objective_min, verdicts.objective_min) as objective_min,
    coalesce(objectives.objective_max, verdicts.objective_max) as objective_max,
    objectives.unit,
    results,
    non_detects,
    failed_results,
    objective_id
from verdicts
inner join trusted.locations as locations using (location_id)
inner join trusted.objectives as objectives using (objective_id)
