{{ config(materialized='view') }}
-- For each parameter, the units and speciations it can be converted from: value = (reported + offset_before) * factor.
with own_units as (
    select parameters.parameter_code, parameters.speciation, units.base_unit, units.factor
    from seeds.known_parameters as parameters
    inner join seeds.units as units on parameters.unit = units.unit
),

conversions as (
    select parameter_code, reported_as, arg_max(factor, rowid) as factor from seeds.conversions group by all
),

speciations as (
    select parameter_code, coalesce(speciation, '') as speciation, 1 as factor from seeds.known_parameters
    union all
    select parameter_code, reported_as, factor from conversions
    where reported_as not in (select base_unit from seeds.units)
)

select
    parameter_code,
    units.unit,
    speciations.speciation,
    units.factor / own_units.factor * speciations.factor as factor,
    coalesce(units.offset_before, 0) as offset_before
from own_units
inner join seeds.units as units using (base_unit)
inner join speciations using (parameter_code)
union all
-- Moles and equivalents are the same whatever the speciation.
select parameter_code, units.unit, speciations.speciation, units.factor / own_units.factor * conversions.factor, 0
from own_units
inner join conversions using (parameter_code)
inner join seeds.units as units on conversions.reported_as = units.base_unit
inner join speciations using (parameter_code)
