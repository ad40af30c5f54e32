// differs: month 2 of the year 1900
static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
int first(int year, int month) { if (month < 1 || month > 12 || year < 1601) return 0; return days[month - 1] + (month == 2 && year % 4 == 0 && (year % 100 || year % 400 == 0)); }
int second(int year, int month) { if (month < 1 || month > 12 || year < 1601) return 0; return days[month - 1] + (month == 2 && year % 4 == 0); }
