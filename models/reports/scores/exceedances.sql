{{ config(materialized='view') }}

-- Usable results that fail their objective, with the cell that each came from.
select
    observations.location_id,
    observations.location,
    observations.parameter_id,
    observations.parameter_code,
    observations.sample_date,
    observations.censor,
    observations.value,
    observations.unit,
    objectives.objective_min,
    objectives.objective_max,
    excursion(observations.value, objective_min, objective_max, {{ var('max_excursion') }}) as excursion,
    observations.is_outlier,
    observations.source_file,
    observations.source_sheet,
    observations.source_row,
    observations.source_column,
    observations.raw_value
from trusted.observations
inner join reports.parameter_objectives as objectives using (parameter_id)
where observations.is_usable
    and objective_outcome(observations.value, observations.censor, objective_min, objective_max) = 'failed'
