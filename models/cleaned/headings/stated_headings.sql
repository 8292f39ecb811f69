{{ config(materialized='ephemeral') }}
-- What each heading states, gathered from its name and from its unit, speciation and fraction cells.
with details as (
    select phrase, phrases.unit, phrases.speciation, phrases.fraction, phrases.phrase is null as is_unknown
    from (select distinct unnest([unit_text, limit_unit_text, speciation_text, fraction_text]) as phrase from staging.written_headings)
    left join (select * from cleaned.phrases where not is_name) as phrases using (phrase)
    where qualifier_key(phrase) <> ''
        and qualifier_key(phrase) not in (select qualifier_key from cleaned.qualifier_meanings where meaning = 'missing')
)

select
    written.*,
    names.parameter_code,
    coalesce(units.unit, names.unit, limit_units.unit) as unit,
    coalesce(limit_units.unit, units.unit, names.unit) as limit_unit,
    coalesce(speciations.speciation, units.speciation, names.speciation, limit_units.speciation) as speciation,
    limit_units.speciation as limit_speciation,
    coalesce(fractions.fraction, names.fraction) as fraction,
    nullif(concat_ws(' ', names.method, stated(tidy_text(written.method_text))), '') as method,
    assumed.unit as assumed_unit,
    names.assumed_speciation,
    coalesce(fractions.is_unknown, false) as has_unknown_fraction,
    coalesce(limit_units.is_unknown, false) as has_unknown_limit_unit,
    coalesce(
        units.is_unknown or speciations.is_unknown or names.unit = '?'
        or len(list_distinct([speciations.speciation, units.speciation, names.speciation])) > 1
        or (cell_unit.base_unit, cell_unit.factor) <> (name_unit.base_unit, name_unit.factor) and units.unit <> names.unit,
        false
    ) as has_unknown_unit
from staging.written_headings as written
left join cleaned.phrases as names on written.parameter_text = names.phrase and names.is_name
left join details as units on written.unit_text = units.phrase
left join details as limit_units on written.limit_unit_text = limit_units.phrase
left join details as speciations on written.speciation_text = speciations.phrase
left join details as fractions on written.fraction_text = fractions.phrase
left join cleaned.phrases as assumed on names.assumed_unit = assumed.phrase and not assumed.is_name
left join seeds.units as cell_unit on units.unit = cell_unit.unit
left join seeds.units as name_unit on names.unit = name_unit.unit
