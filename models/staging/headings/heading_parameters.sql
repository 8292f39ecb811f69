-- Each heading's parameter.
-- Its unit, fraction, basis or method can make it another: oxygen in %, dissolved zinc, BOD at 20 days.
-- What has a name and a unit but no row in seeds/known_parameters.csv is kept under a code made from that name.
with variants as (
    select parameter_code, name_key(condition) as condition_key, arg_max(variant_code, rowid) as variant_code
    from seeds.parameter_variants
    group by all
),

-- A basis matters only to a parameter that has variants by basis. These are the conditions that start with a number.
bases as (
    select
        heading_id,
        min(variants.variant_code) filter (variants.variant_code <> headings.parameter_code) as variant_code,
        string_agg(basis, ', ' order by basis) filter (variants.variant_code is null) as unknown_basis
    from (select heading_id, parameter_code, unnest(basis_texts) as basis from staging.stated_headings) as headings
    left join variants on headings.parameter_code = variants.parameter_code and name_key(basis) = variants.condition_key
    where headings.parameter_code in (select parameter_code from variants where regexp_matches(condition_key, '^\d'))
    group by heading_id
),

varied as (
    select
        stated.*,
        coalesce(stated.unit, stated.assumed_unit) as used_unit,
        units.base_unit,
        units.factor as base_factor,
        units.offset_before as base_offset,
        bases.unknown_basis,
        by_unit.condition_key is not distinct from 'nounit' as is_kept_without_unit,
        case
            when bases.unknown_basis is not null then null
            when by_unit.variant_code is not null then by_unit.variant_code
            when used_unit = 'not stated' and stated.parameter_code not like '%unspecified' then null
            when by_fraction.variant_code is not null and bases.variant_code is not null then null
            when by_fraction.variant_code is not null then by_fraction.variant_code
            when stated.fraction not in ('total', 'dissolved', 'total recoverable', 'extractable') then null
            else coalesce(bases.variant_code, by_method.variant_code, stated.parameter_code)
        end as varied_code
    from staging.stated_headings as stated
    left join seeds.units as units on coalesce(stated.unit, stated.assumed_unit) = units.unit
    left join variants as by_unit
        on stated.parameter_code = by_unit.parameter_code
        and by_unit.condition_key = name_key(coalesce(units.base_unit, stated.unit, stated.assumed_unit, 'no unit'))
    left join variants as by_fraction
        on stated.parameter_code = by_fraction.parameter_code and name_key(stated.fraction) = by_fraction.condition_key
    left join variants as by_method
        on stated.parameter_code = by_method.parameter_code
        and name_key(first_match(stated.method, '^(\pL+)') || ' method') = by_method.condition_key
    left join bases using (heading_id)
),

-- A mass that could be of the element or of the whole ion is kept apart, as nitrate_unspecified is.
speciated as (
    select
        varied.*,
        nullif(coalesce(varied.speciation, varied.assumed_speciation), 'not stated') as known_speciation,
        known_speciation is null and varied.base_unit is not distinct from 'mg/L'
            and coalesce(parameters.is_speciation_required or varied.assumed_speciation = 'not stated', false)
            as lacks_speciation,
        varied.varied_code || if(lacks_speciation, '_unspecified', '') as listed_code
    from varied
    left join seeds.known_parameters as parameters on varied.varied_code = parameters.parameter_code
),

named as (
    select
        speciated.*,
        parameters.parameter_code is not null as is_listed,
        parameters.unit as listed_unit,
        coalesce(known_speciation, parameters.speciation, '') as used_speciation,
        concat_ws(
            ', ',
            own_name,
            if(fraction = 'total' or contains(lower(own_name), fraction), null, fraction),
            unknown_basis,
            if(contains(lower(own_name), lower('as ' || known_speciation)), null, 'as ' || known_speciation),
            if(lacks_speciation, 'unspecified', null)
        ) as unlisted_name,
        -- Other lengths are in metres, which nobody gives rain in.
        base_unit = 'm' and is_rain(own_name) as is_in_mm,
        case
            when is_in_mm then 'mm'
            when base_unit = 'pH' then 'unitless'
            else coalesce(base_unit, nullif(used_unit, '?'))
        end as unlisted_unit,
        name_code(concat_ws(' ', unlisted_name, nullif(unlisted_unit, 'mg/L'))) as unlisted_code
    from speciated
    left join seeds.known_parameters as parameters on speciated.listed_code = parameters.parameter_code
)

select
    * exclude (parameter_code, used_unit, is_in_mm) replace (base_factor * if(is_in_mm, 1000, 1) as base_factor),
    parameter_code as named_code,
    case
        when is_listed then listed_code
        when parameter_code = 'ignore' or own_name is null or unlisted_unit is null then null
        when unlisted_code in (select parameter_code from seeds.known_parameters) then unlisted_code || '_unlisted'
        else unlisted_code
    end as parameter_code,
    if(is_kept_without_unit, listed_unit, used_unit) as used_unit
from named
