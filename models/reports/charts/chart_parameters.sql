{{ config(materialized='view') }}

-- How each parameter is labelled on a chart, with its objective.
select
    parameters.parameter_id,
    parameters.parameter_code,
    parameters.parameter_name,
    case
        when parameters.unit = 'not stated' then 'unit not stated'
        else parameters.unit || coalesce(' as ' || parameters.speciation, '')
    end as unit,
    objectives.objective_min,
    objectives.objective_max
from trusted.parameters as parameters
left join reports.parameter_objectives as objectives using (parameter_id)
