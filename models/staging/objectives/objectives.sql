-- The objectives of the chosen standards, in each parameter's stored unit, which a blank unit stands for.
-- A parameter on an unstated scale gets none: oxygen of 9 is healthy in mg/L and lethal in percent.
with stated as (
    select written.*, chosen.standard_position, parameters.parameter_id, parameters.unit, parameters.speciation
    from staging.written_objectives as written
    inner join staging.chosen_standards as chosen using (standard)
    inner join staging.parameters as parameters using (parameter_code)
    where parameter_code not like '%unspecified' and parameters.unit is distinct from 'not stated'
),

factors as (
    select parameter_code, plain_text(unit) as unit_key, factors.speciation, factors.factor, factors.offset_before
    from staging.unit_factors as factors
    inner join seeds.units using (unit)
    where units.speciation is null or units.speciation = factors.speciation
    union
    select parameter_code, plain_text(units.unit), coalesce(parameters.speciation, ''), factor, offset_before
    from staging.parameters as parameters
    inner join seeds.units on parameters.unit = units.base_unit
    where not parameters.is_listed and units.speciation is null
),

with_factors as (
    select
        stated.*,
        case
            when coalesce(plain_text(stated_unit) = plain_text(unit), true) then 1
            when factors.factor is not null then factors.factor
            else objective_error(objective_id, stated.parameter_code, format(
                '{} is stored in {}, and "{}" can''t be converted to that. seeds/units.csv lists the units',
                stated.parameter_code, unit, stated_unit
            ))::double
        end as factor,
        coalesce(factors.offset_before, 0) as offset_before
    from stated
    left join factors
        on factors.parameter_code = stated.parameter_code
        and factors.unit_key = plain_text(stated.stated_unit)
        and factors.speciation = coalesce(stated.speciation, '')
)

select
    with_factors.* exclude (factor, offset_before) replace (
        converted(objective_min, factor, offset_before) as objective_min,
        converted(objective_max, factor, offset_before) as objective_max
    ),
    case
        when formulas.steps is not null
            then list_concat(formulas.steps, [offset_before::varchar, '+', factor::varchar, '*'])
    end as formula_steps
from with_factors
left join staging.formulas as formulas using (objective_id)
