-- The long form, part 2: a heading is all that a file says about a result, other than its value and its sample.
-- In a wide file that is a column's header; in a long file, the parameter, unit, qualifier and so on of a row.
with described as (
    select distinct
        file_id,
        source_column,
        parameter_text,
        fraction_text,
        speciation_text,
        method_text,
        unit_text,
        qualifier_text,
        limit_text,
        limit_unit_text
    from staging.long_results
)

select heading_key, file_id, header as source_column, header as parameter_text, unit_text
from staging.result_columns
where not has_companions
union all by name
select ((select count(*) from staging.result_columns) + row_number() over (order by described))::integer as heading_key, *
from described
