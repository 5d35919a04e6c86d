;;; fzfa-trace-observe.el --- Copy out what the subject shows -*- lexical-binding: t; -*-

;;; Commentary:

;; A history is a list of what happened.  The id of a step says that it began,
;; (NAME VALUE...) is an event, and a frame ends a step.  A frame has the fields
;; that differ from the last frame, each as its position and a copy of its value.
;; Candidates are copied and sent once, into a table that both sides keep, and a
;; list of them is a vector of positions there.  A list that is as a request gave it
;; is a vector of that list's number, which is negative.

;;; Code:

(defvar fzfa-trace--state nil
  "An alist of the variables that belong to one trace, with their first values.")

(defmacro fzfa-trace-defstate (name value docstring)
  "Define NAME, with DOCSTRING, as a variable that is VALUE when a trace starts."
  (declare (indent 2) (doc-string 3))
  `(progn (defvar ,name ,value ,docstring)
          (setf (alist-get ',name fzfa-trace--state) ,value)))

(fzfa-trace-defstate fzfa-trace--history nil
  "The history of this trace, newest first.")

(fzfa-trace-defstate fzfa-trace--observed nil
  "Non-nil once this trace has a frame.")

(defvar fzfa-trace-pins nil
  "Non-nil if the private fields are wanted too.")

(defmacro fzfa-trace-record (event &rest values)
  "Add EVENT, a name, to the history, with one of VALUES for each parameter.
A value must not change afterwards.  Copy what the subject owns with
`fzfa-trace-atom' or `fzfa-trace-candidates'."
  `(setq fzfa-trace--history (cons (list ',event ,@values) fzfa-trace--history)))

(define-hash-table-test 'fzfa-trace-candidate #'equal-including-properties #'sxhash-equal-including-properties)

(defvar fzfa-trace--table (make-hash-table :test 'fzfa-trace-candidate)
  "Maps a private copy of each candidate to that copy and its position.")

(defvar fzfa-trace--copies nil
  "The copies in `fzfa-trace--table' that have yet to be sent, newest first.")

(defun fzfa-trace-take-table ()
  "Return the position of the first candidate that is new, and those from there."
  (let ((count (hash-table-count fzfa-trace--table)))
    (when (> count 4096)
      (clrhash fzfa-trace--table))
    (prog1 (cons (- count (length fzfa-trace--copies)) (nreverse fzfa-trace--copies))
      (setq fzfa-trace--copies nil))))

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

(defvar fzfa-trace-respell-function #'identity
  "Gives the string that a history has for a candidate of the subject's.")

(defun fzfa-trace--enter (candidate)
  "Add an entry for CANDIDATE to the table, and return it."
  (let ((copy (if (stringp candidate) (copy-sequence candidate) candidate)))
    (push (if (stringp copy) (fzfa-trace--printable (funcall fzfa-trace-respell-function copy)) (fzfa-trace-atom copy)) fzfa-trace--copies)
    (puthash copy (cons copy (hash-table-count fzfa-trace--table)) fzfa-trace--table)))

(fzfa-trace-defstate fzfa-trace--frozen '(nil)
  "What `fzfa-trace--freeze' gives for the list that was given or copied last.")

(defvar fzfa-trace--given nil
  "The list that a step was given, while `fzfa-trace--frozen' stands for that.")

(defsubst fzfa-trace-unpack (arguments)
  "Replace each ([NUMBER] CANDIDATE...) in a step's ARGUMENTS by a list.
A request shares its equal strings, so the list has copies."
  (while arguments
    (when (and (consp (car arguments)) (vectorp (caar arguments)))
      (setcar arguments (setq fzfa-trace--given (mapcar #'copy-sequence (cdr (setq fzfa-trace--frozen (car arguments)))))))
    (setq arguments (cdr arguments))))

(defun fzfa-trace--freeze (list)
  "Return what a frame shows for LIST, consed to a private copy of its candidates."
  (cond
   ((null list) '(nil))
   ((equal-including-properties (cdr fzfa-trace--frozen) list) fzfa-trace--frozen)
   ((proper-list-p list)
    (let* ((copy (copy-sequence list)) (rest copy) (shown (make-vector (length list) 0)) (i -1))
      (while rest
        (let ((entry (or (gethash (car rest) fzfa-trace--table) (fzfa-trace--enter (car rest)))))
          (setcar rest (car entry))
          (aset shown (setq i (1+ i)) (cdr entry))
          (setq rest (cdr rest))))
      (setq fzfa-trace--given nil fzfa-trace--frozen (cons shown copy))))
   (t
    (let* ((count (safe-length list))
           (tail (nthcdr count list))
           (front (fzfa-trace--freeze (and (consp list) (take count list)))))
      (if (consp tail)
          (cons (list :circular (car front)) (make-symbol "circular"))
        (cons (list :items (car front) :dotted (fzfa-trace-atom tail)) (append (cdr front) tail)))))))

(defsubst fzfa-trace-candidates (list)
  "Return LIST, as it is now, in the form that a frame shows."
  (and list (car (fzfa-trace--freeze list))))

(defsubst fzfa-trace-hand-over (list)
  "Return `fzfa-trace-candidates' of LIST, which the subject has not had before."
  (if (and list (eq list fzfa-trace--given)) (car fzfa-trace--frozen) (fzfa-trace-candidates list)))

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
        ('list `(unless (if ,seen (equal-including-properties ,seen ,form) (null ,form))
                  (let ((frozen (fzfa-trace--freeze ,form)))
                    (setq ,seen (cdr frozen))
                    ,(funcall note '(car frozen)))))
        ('lists `(let ((now ,form))
                   (unless (equal-including-properties ,seen now)
                     (setq now (mapcar #'fzfa-trace--freeze now) ,seen (mapcar #'cdr now))
                     ,(funcall note '(mapcar #'car now)))))))))

(defmacro fzfa-trace-observer (within &rest fields)
  "Make a function that adds a frame.  Each of FIELDS is (NAME KIND FORM).
They are evaluated as the body of the macro WITHIN.
KIND says what FORM gives: `atom'; `count', a number or symbol of the driver's;
`list', candidates that the subject owns; `lists', a fresh list of those;
`data', which the driver has built and never changes; or `log', a variable of
such data, newest first, which is emptied.  The fields after the word `:private'
are observed only if `fzfa-trace-pins' says so."
  (let* ((public (or (seq-position fields :private) (length fields)))
         (fields (remq :private fields))
         (variables (mapcar (lambda (field) (intern (format "fzfa-trace--seen-%s" (car field)))) fields))
         (code (seq-map-indexed (pcase-lambda (`(,_name ,kind ,form) position)
                                  (fzfa-trace--observe-field position (nth position variables) kind form))
                                fields)))
    `(lambda ()
       ,@(mapcar (lambda (variable) `(defvar ,variable)) variables)
       (unless fzfa-trace--observed
         (setq fzfa-trace--observed t ,@(mapcan (lambda (variable) (list variable nil)) variables)))
       (let (frame)
         (,within
          ,@(take public code)
          (if fzfa-trace-pins
              (progn ,@(nthcdr public code))
            ,@(mapcan (pcase-lambda (`(,_name ,kind ,form)) (and (eq kind 'log) `((setq ,form nil)))) (nthcdr public fields))))
         (push frame fzfa-trace--history)))))

(provide 'fzfa-trace-observe)
;;; fzfa-trace-observe.el ends here
