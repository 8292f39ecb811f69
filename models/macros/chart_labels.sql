-- A result's date, written no more precisely than its file gave it.
create macro date_label(sampled_at, date_precision, sample_time) as left(
    sampled_at::varchar,
    case
        when date_precision = 'year' then 4
        when date_precision = 'month' then 7
        when sample_time is null then 10
        else 16
    end
);

-- "Mar 2021 to Jun 2024", or a year, or the days themselves if they are close together.
create macro period_label(first_date, last_date) as case
    when first_date = last_date then strftime(first_date, '%-d %b %Y')
    when strftime(first_date, '%Y-01-01 %Y-12-31') = concat(first_date, ' ', last_date) then strftime(first_date, '%Y')
    when last_date - first_date < 90 then strftime(first_date, '%-d %b') || ' to ' || strftime(last_date, '%-d %b %Y')
    else strftime(first_date, '%b %Y') || ' to ' || strftime(last_date, '%b %Y')
end;

-- A file outside the project is known by its name, not by the folders of one machine.
create macro short_path(source_file) as
    case when starts_with(source_file, '/') then parse_filename(source_file) else source_file end;

-- Where a log scale starts for a series in which one spike would flatten the rest; otherwise NULL.
create macro log_scale_from(lowest, lowest_positive, middle, highest) as case
    when lowest >= 0 and highest > 20 * greatest(middle, lowest_positive) then pow(10, floor(log10(lowest_positive)))
end;
