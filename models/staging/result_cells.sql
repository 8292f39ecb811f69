{{ config(materialized='view') }}
-- The long form, part 3: a row for each result of any shape, with its row, its heading and its value as written.
select row_key, heading_key, coalesce(value_text, '') as value_text
from staging.monitoring
union all
select results.row_key, headings.heading_key, coalesce(results.value_text, '') as value_text
from staging.long_results as results
inner join staging.written_headings as headings
    on {{ same('results', 'headings', [
        'file_id', 'source_column', 'parameter_text', 'fraction_text', 'speciation_text', 'method_text',
        'unit_text', 'qualifier_text', 'limit_text', 'limit_unit_text'
    ]) }}
