{{ config(materialized='view') }}

-- Each result of a parameter that has an objective, with its outcome or the reason it is left out. Blanks are not results.
select
    measurements.*,
    objectives.objective_min,
    objectives.objective_max,
    case
        when measurements.is_usable then objective_outcome(measurements.value, measurements.censor, objective_min, objective_max)
        else replace(measurements.doubt, '_', ' ')
    end as outcome,
    case
        when outcome = 'failed' then excursion(measurements.value, objective_min, objective_max, {{ var('max_excursion') }})
    end as excursion
from trusted.measurements
inner join reports.parameter_objectives as objectives using (parameter_id)
where measurements.value is not null or measurements.censor is not null
