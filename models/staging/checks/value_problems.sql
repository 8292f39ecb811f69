-- The names, units and codes that no seed settles, each with the row that would and the results that it bears on.
-- is_lost marks those whose results are rejected meanwhile.
with headings as (
    select headings.* exclude (reason), counted.* exclude (file_id, heading_id)
    from staging.sample_readings as counted
    inner join staging.headings as headings using (heading_id)
),

problems as (
    select file_id, results, 'unit' as kind, reported_parameter as text, true as is_lost,
        format('"{}" is assumed to be in {}, which its values contradict. Give its unit.', text, assumed_unit)
            as problem,
        'seeds/parameter_aliases.csv' as seed,
        csv_row([own_name, named_code, null, case assumed_unit
            when '°C' then '°F' when 'µS/cm' then 'mS/cm' else 'not stated'
        end, assumed_speciation]) as seed_row
    from headings
    where is_unit_withdrawn

    -- A wide file's column with no unit does not yet make a known parameter.
    union all by name
    select file_id, results, if(named_code is null, 'name', 'unit') as kind, reported_parameter as text,
        true as is_lost,
        named_code is null or is_wide_column as is_unnamed,
        format(if(
            has_numbers,
            'No unit is given for "{}". Put the unit in place of `not stated`, or ignore in place of the code.',
            'There are only words, and no measurements, for "{}".'
        ), coalesce(text, '')) as problem,
        'seeds/parameter_aliases.csv' as seed,
        case
            when parameter_text is null then null
            when has_numbers then csv_row([parameter_text, coalesce(named_code, 'unlisted'), known_speciation,
                'not stated', null])
            else csv_row([parameter_text, 'ignore', null, null, null])
        end as seed_row
    from (select * replace (bool_or(has_numbers) over (partition by parameter_text) as has_numbers) from headings)
    where reason = 'unknown_parameter' or reason = 'unknown_unit' and unit_key is null

    union all by name
    select file_id, results, 'unit' as kind, unit_text as text, true as is_lost,
        format(
            '"{}" can''t be converted from "{}". Add the unit to seeds/units.csv, or keep it apart.',
            reported_parameter, concat_ws(' as ', text, known_speciation)
        ) as problem,
        'seeds/parameter_variants.csv' as seed,
        case when not has_two_units and factor is null and base_unit is distinct from listed_base_unit
            then csv_row([named_code, coalesce(base_unit, text), 'unlisted'])
        end as seed_row
    from headings
    left join (
        select parameter_code, units.base_unit as listed_base_unit
        from seeds.known_parameters
        inner join seeds.units as units using (unit)
    ) using (parameter_code)
    where reason = 'unknown_unit' and unit_key is not null and not is_unit_withdrawn

    union all by name
    select file_id, results, 'speciation' as kind, reported_parameter as text,
        '"' || text || '" could be the mass of the element or of the whole ion. It is kept apart until you say which.'
            as problem,
        'seeds/parameter_aliases.csv' as seed,
        csv_row([own_name, named_code, null, assumed_unit, known.speciation]) as seed_row
    from headings
    inner join seeds.known_parameters as known on headings.named_code = known.parameter_code
    where reason is null and lacks_speciation

    union all by name
    select file_id, results, 'name' as kind, own_name as text,
        '"' || text || '" is kept under its own name. List it, or give it an alias if it is listed under another.'
            as problem,
        if(base_unit is null, 'seeds/parameter_aliases.csv', 'seeds/known_parameters.csv') as seed,
        if(
            base_unit is null,
            csv_row([own_name, 'unlisted', null, null, null]),
            csv_row([
                null, name_code(own_name), own_name, base_unit, known_speciation, 'false', null, null,
                (base_unit = 'mg/L')::varchar, null, null
            ])
        ) as seed_row
    from headings
    where reason is null and not has_alias

    union all by name
    select file_id, results, 'unit assumed' as kind,
        format('{} [{}]', reported_parameter, concat_ws(' ', assumed_unit, 'as ' || assumed_speciation)) as text,
        'The file states no unit or speciation, so that of the alias is used.' as problem,
        'seeds/parameter_aliases.csv' as seed
    from headings
    where reason is null and coalesce(assumed_unit, assumed_speciation) is not null
)

select * exclude (results), sum(results)::bigint as results
from (select * from problems union all by name select * from staging.code_problems)
group by all
