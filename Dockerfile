FROM python:3.12-slim
COPY . /source
RUN pip install --no-cache-dir /source && rm -r /source \
    && useradd --create-home wordweft && install -d -o wordweft /cache
USER wordweft
ENV WORDWEFT_CACHE=/cache
EXPOSE 8400
ENTRYPOINT ["wordweft"]
CMD ["serve", "--host", "0.0.0.0"]
