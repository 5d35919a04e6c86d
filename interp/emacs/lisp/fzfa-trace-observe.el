;;; fzfa-trace-observe.el --- Copy out what the subject shows -*- lexical-binding: t; -*-

;;; Commentary:

;; An observation is a frame: the fields that differ from the last frame, each
;; as its position and a copy of its value.  Candidates are copied once for a
;; whole request, into a table, and a list of them is a vector of positions there.

;;; Code:

(defvar fzfa-trace--state nil
  "An alist of the variables that belong to one trace, with their first values.")

(defmacro fzfa-trace-defstate (name value docstring)
  "Define NAME, with DOCSTRING, as a variable that is VALUE when a trace starts."
  (declare (indent 2) (doc-string 3))
  `(progn (defvar ,name ,value ,docstring)
          (setf (alist-get ',name fzfa-trace--state) ,value)))

(fzfa-trace-defstate fzfa-trace--frames nil
  "The frames of this trace, newest first.")

(define-hash-table-test 'fzfa-trace-candidate #'equal-including-properties #'sxhash-equal-including-properties)

(defvar fzfa-trace--table (make-hash-table :test 'fzfa-trace-candidate)
  "Maps a private copy of each candidate to that copy and its position.")

(defvar fzfa-trace--copies nil
  "The copies in `fzfa-trace--table', newest first.")

(defun fzfa-trace-take-table ()
  "Return the table of candidates as a list, and start a new one."
  (clrhash fzfa-trace--table)
  (prog1 (nreverse fzfa-trace--copies)
    (setq fzfa-trace--copies nil)))

(defun fzfa-trace-describe (object)
  "Return OBJECT as a short string, whatever it is."
  (let ((print-circle t) (print-length 8) (print-level 3) (print-escape-newlines t))
    (let ((text (prin1-to-string object)))
      (if (length> text 300) (concat (substring text 0 300) "...") text))))

(defsubst fzfa-trace-atom (object)
  "Return a copy of OBJECT, which should be a number, a symbol or a string."
  (cond ((or (integerp object) (symbolp object)) object)
        ((and (stringp object) (not (object-intervals object))) (copy-sequence object))
        (t (list :lisp (fzfa-trace-describe object)))))

(defun fzfa-trace--printable (string)
  "Return STRING, with any property that is not plain data described instead."
  (let ((copy string))
    (pcase-dolist (`(,from ,to ,properties) (object-intervals string))
      (while properties
        (let ((key (pop properties)) (value (pop properties)))
          (unless (or (integerp value) (symbolp value) (stringp value))
            (when (eq copy string) (setq copy (copy-sequence string)))
            (put-text-property from to key (fzfa-trace-describe value) copy)))))
    copy))

(defun fzfa-trace--enter (candidate)
  "Return the table's entry for CANDIDATE, adding one if it is new."
  (or (gethash candidate fzfa-trace--table)
      (let ((copy (if (stringp candidate) (copy-sequence candidate) candidate)))
        (push (if (stringp copy) (fzfa-trace--printable copy) (fzfa-trace-atom copy)) fzfa-trace--copies)
        (puthash copy (cons copy (hash-table-count fzfa-trace--table)) fzfa-trace--table))))

(defun fzfa-trace--freeze (list)
  "Return a private copy of the candidates in LIST, consed to what a frame shows."
  (cond
   ((null list) '(nil))
   ((proper-list-p list)
    (let ((entries (mapcar #'fzfa-trace--enter list)))
      (cons (mapcar #'car entries) (vconcat (mapcar #'cdr entries)))))
   (t
    (let* ((count (safe-length list))
           (tail (nthcdr count list))
           (front (fzfa-trace--freeze (and (consp list) (take count list)))))
      (if (consp tail)
          (cons (make-symbol "circular") (list :circular (cdr front)))
        (cons (nconc (car front) tail) (list :items (cdr front) :dotted (fzfa-trace-atom tail))))))))

(defun fzfa-trace-candidates (list)
  "Return LIST, as it is now, in the form that a frame shows."
  (cdr (fzfa-trace--freeze list)))

;; The observer runs after every step, and the count of its byte codes sets the
;; pace of a campaign.  So what each field was is kept in a variable of its own.

(eval-and-compile
  (defun fzfa-trace--observe-field (position seen kind form)
    "Return code that adds to `frame' the field at POSITION, unless it equals SEEN.
KIND and FORM are as for `fzfa-trace-observer'."
    (let ((note (lambda (shown) `(setq frame (cons ,position (cons ,shown frame))))))
      (pcase-exhaustive kind
        ('atom `(unless (eq ,form ,seen) ,(funcall note `(fzfa-trace-atom (setq ,seen ,form)))))
        ('count `(unless (eq ,form ,seen) ,(funcall note `(setq ,seen ,form))))
        ('log `(when (or ,form ,seen) ,(funcall note `(setq ,seen (nreverse ,form))) (setq ,form nil)))
        ('data (if (symbolp form)
                   `(unless (or (eq ,form ,seen) (equal ,seen ,form)) ,(funcall note `(setq ,seen ,form)))
                 `(let ((now ,form)) (unless (equal ,seen now) ,(funcall note `(setq ,seen now))))))
        ('list `(unless (equal-including-properties ,seen ,form)
                  (let ((frozen (fzfa-trace--freeze ,form)))
                    (setq ,seen (car frozen))
                    ,(funcall note '(cdr frozen)))))
        ('lists `(let ((now ,form))
                   (unless (equal-including-properties ,seen now)
                     (setq now (mapcar #'fzfa-trace--freeze now) ,seen (mapcar #'car now))
                     ,(funcall note '(mapcar #'cdr now)))))))))

(defmacro fzfa-trace-observer (&rest fields)
  "Make a function that adds a frame.  Each of FIELDS is (NAME KIND FORM).
KIND says what FORM gives: `atom'; `count', a number or symbol of the driver's;
`list', candidates that the subject owns; `lists', a fresh list of those;
`data', which the driver has built and never changes; or `log', a variable of
such data, newest first, which is emptied."
  (let ((variables (mapcar (lambda (field) (intern (format "fzfa-trace--seen-%s" (car field)))) fields)))
    `(lambda ()
       ,@(mapcar (lambda (variable) `(defvar ,variable)) variables)
       (unless fzfa-trace--frames
         (setq ,@(mapcan (lambda (variable) (list variable nil)) variables)))
       (let (frame)
         ,@(seq-map-indexed (pcase-lambda (`(,_name ,kind ,form) position)
                              (fzfa-trace--observe-field position (nth position variables) kind form))
                            fields)
         (push frame fzfa-trace--frames)))))

;; The adapter is compiled without the subject, and an older subject may lack a
;; slot.  So each slot's position is in a variable, which is 0 if there is none.

(eval-and-compile
  (defconst fzfa-trace--slots
    '(snapshot total filtered last-result prod-token prod-input current-cmd handle last-gen request-id request-epoch
               request-output request-materialization-key rank
               restart-timer retry-timer separator-overlays display-overlays command directory name history display-state)
    "The slots of a source that drivers read.")

  (defun fzfa-trace--position (slot)
    "Return the variable that has SLOT's position."
    (intern (format "fzfa-trace--%s-position" slot))))

(defmacro fzfa-trace-slot (slot source)
  "Read SLOT of SOURCE.  The value means nothing if there is no such slot."
  `(aref ,source (with-no-warnings ,(fzfa-trace--position slot))))

(defun fzfa-trace-set-slot (slot source value)
  "Set SLOT of SOURCE to VALUE, if the subject has such a slot."
  (let ((position (symbol-value (fzfa-trace--position slot))))
    (when (> position 0)
      (aset source position value))))

(defun fzfa-trace-lacks-slot-p (accessor)
  "Return non-nil if the string ACCESSOR names a slot that the subject lacks."
  (let ((slot (intern (string-replace "fzfa-source-" "" accessor))))
    (and (memq slot fzfa-trace--slots) (zerop (symbol-value (fzfa-trace--position slot))))))

(defun fzfa-trace-observe-install ()
  "Find the subject's slots."
  ;; `cl-struct-slot-offset' would load the whole of cl-macs.
  (let* ((class (get 'fzfa-source 'cl--class))
         (names (and class (mapcar #'cl--slot-descriptor-name (cl--class-slots class)))))
    (dolist (slot fzfa-trace--slots)
      (set (fzfa-trace--position slot) (1+ (or (seq-position names slot) -1))))))

(provide 'fzfa-trace-observe)
;;; fzfa-trace-observe.el ends here
