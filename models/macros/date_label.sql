-- A sample's date for people, to the precision that its file gave.
create macro date_label(sample_date, date_precision, sample_time) as
case date_precision
    when 'year' then strftime(sample_date, '%Y')
    when 'month' then strftime(sample_date, '%b %Y')
    else strftime(sample_date, '%-d %b %Y') || coalesce(' ' || left(sample_time::varchar, 5), '')
end;
