-- Doubts each result that has one of the values in cleaned.suspected_fills.
select
    results.result_id,
    'suspected_fill' as doubt
from cleaned.accepted_results as results
inner join cleaned.suspected_fills as fills
    on {{ same('results', 'fills', ['source_file', 'source_sheet', 'parameter_code']) }}
    and results.original_value = fills.value
anti join cleaned.logger_readings using (result_id)
where results.censor is null
