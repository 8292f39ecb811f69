-- The objectives, converted to each parameter's stored unit. One with no unit is taken to be in that unit already.
-- Oxygen on an unstated scale is never held to an objective: 9 is healthy in mg/L and lethal in percent.
with stated as (
    select
        parameters.parameter_id,
        parameters.parameter_code,
        parameters.unit,
        parameters.speciation,
        coalesce(tidy_text(written.unit), parameters.unit) as stated_unit,
        written.objective_min,
        written.objective_max,
        written.source
    from seeds.objectives as written
    inner join staging.parameters as parameters on lower(tidy_text(written.parameter_code)) = parameters.parameter_code
    where parameters.parameter_code not like '%unspecified'
),

factors as (
    select distinct parameter_code, plain_text(unit) as unit_key, factors.speciation, factors.factor, factors.offset_before
    from staging.unit_factors as factors
    inner join seeds.units using (unit)
    where units.speciation is null or units.speciation = factors.speciation
)

select
    stated.parameter_id,
    stated.parameter_code,
    converted(stated.objective_min, factor, offset_before) as objective_min,
    converted(stated.objective_max, factor, offset_before) as objective_max,
    stated.unit,
    stated.speciation,
    stated.source
from stated
left join factors
    on factors.parameter_code = stated.parameter_code
    and factors.unit_key = plain_text(stated.stated_unit)
    and factors.speciation = coalesce(stated.speciation, '')
where case
    when factor is not null then true
    else error(format(
        'input: seeds/objectives.csv: {} is stored in {}, and "{}" can''t be converted to that. seeds/units.csv lists the units.',
        stated.parameter_code, stated.unit, stated.stated_unit
    ))
end
