-- Each heading's parameter, and the factor that converts its values. A heading with no factor has an unknown unit.
with with_units as (
    select
        stated.*,
        coalesce(stated.unit, stated.assumed_unit) as used_unit,
        coalesce(units.base_unit, 'no unit') as base_unit
    from cleaned.stated_headings as stated
    left join seeds.units as units on coalesce(stated.unit, stated.assumed_unit) = units.unit
),

-- The unit or the fraction can make it another parameter: oxygen in %, or dissolved zinc.
with_parameters as (
    select
        with_units.* replace (
            if(by_unit.condition = 'no unit', parameters.unit, with_units.used_unit) as used_unit
        ),
        parameters.parameter_id,
        parameters.parameter_code as used_code,
        coalesce(
            with_units.speciation,
            with_units.assumed_speciation,
            case when not parameters.is_speciation_required or with_units.base_unit in ('mmol/L', 'meq/L')
                then coalesce(parameters.speciation, '')
            end
        ) as used_speciation
    from with_units
    left join seeds.parameter_variants as by_unit
        on with_units.parameter_code = by_unit.parameter_code and with_units.base_unit = by_unit.condition
    left join seeds.parameter_variants as by_fraction
        on with_units.parameter_code = by_fraction.parameter_code and with_units.fraction = by_fraction.condition
    left join seeds.known_parameters as parameters
        on parameters.parameter_code = case
            when with_units.has_unknown_fraction then null
            when with_units.fraction = 'suspended' then by_fraction.variant_code
            else coalesce(by_unit.variant_code, by_fraction.variant_code, with_units.parameter_code)
        end
)

select
    headings.heading_key,
    headings.file_id,
    headings.source_column,
    headings.parameter_text,
    coalesce(tidy_text(headings.unit_text), nullif(headings.unit, '?')) as reported_unit,
    headings.qualifier_text,
    headings.limit_text,
    headings.parameter_id,
    headings.fraction,
    headings.method,
    headings.parameter_code is not distinct from 'ignore' as is_ignored,
    factors.factor,
    factors.offset_before,
    limit_factors.factor as limit_factor,
    case when factors.factor is not null then nullif(concat_ws(
        ' ',
        case when headings.unit is null then nullif(headings.assumed_unit, 'pH') end,
        case when headings.speciation is null then 'as ' || headings.assumed_speciation end
    ), '') end as assumption,
    case
        when factors.factor is not null then null
        when headings.has_unknown_unit then 'unknown unit'
        when headings.used_unit is null then 'no unit'
        when coalesce(headings.used_speciation, 'not stated') = 'not stated' then 'no speciation'
        else 'unknown unit'
    end as unit_fault
from with_parameters as headings
left join cleaned.unit_factors as factors
    on if(headings.has_unknown_unit, null, headings.used_code) = factors.parameter_code
    and headings.used_unit = factors.unit
    and headings.used_speciation = factors.speciation
left join cleaned.unit_factors as limit_factors
    on if(headings.has_unknown_unit or headings.has_unknown_limit_unit, null, headings.used_code) = limit_factors.parameter_code
    and coalesce(headings.limit_unit, headings.used_unit) = limit_factors.unit
    and coalesce(headings.limit_speciation, headings.used_speciation) = limit_factors.speciation
