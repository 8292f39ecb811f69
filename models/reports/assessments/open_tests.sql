{{ config(materialized='view') }}
-- Each result that awaits review, beside each objective that it bears on: as a result, or as an input of the
-- bound's formula or of a derived result.
with as_inputs as (
    select location_id, location, bounds.objective_id, sample_date, inputs.result_id
    from reports.formula_bounds as bounds
    inner join trusted.open_results as inputs on bounds.open_input_id = inputs.result_id
    union
    select held.location_id, held.location, held.objective_id, sample_date, unnest(open_input_ids)
    from reports.derived_results as results
    inner join reports.objective_months as held using (location_id, parameter_id)
    where {{ holds_on('held', 'results') }} and len(open_input_ids) > 0
)

select held.location_id, held.location, held.objective_id, results.sample_date, results.result_id, false as is_input
from trusted.open_results as results
inner join reports.objective_months as held using (location_id, parameter_id)
where {{ holds_on('held', 'results') }}

union all

select *, true from as_inputs
